import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { backward, forward, type Found, HEADER, line, newPath, note, open, readerOf, seqs } from './logs.ts'
import { encodeEvent } from '../src/line.ts'

const RUNS = { seed: 20_240_607, numRuns: 100 }

const value = fc.oneof(
  fc.string({ unit: fc.constantFrom('{', '}', '"', '\\', '\n', '\0', 'é', '😀', '\u2028', ',"crc":"00000000"}') }),
  // Long enough for lines to cross the blocks that are read, and for a seek to bisect.
  fc.nat(12_000).map((length) => 'x'.repeat(length)),
  fc.nat(99).map((seq) => JSON.parse(line(note(seq)))),
)
const harm = fc.record({
  kind: fc.constantFrom('drop', 'cut', 'flip', 'zero', 'glue', 'nuls', 'crlf', 'junk', 'twice', 'stray'),
  at: fc.nat(),
})
const plan = fc.array(fc.record({ value, harm: fc.option(harm, { freq: 2 }) }), {
  minLength: 1,
  maxLength: 40,
  size: 'max',
})
type Plan = typeof plan extends fc.Arbitrary<infer T> ? T : never

/** What a line becomes, and whether it can still be read. */
function harmed(
  bytes: Buffer,
  earlier: Buffer[],
  { kind, at }: NonNullable<Plan[number]['harm']>,
): [(Buffer | string)[], boolean] {
  const index = at % (bytes.length - 1)
  const bare = bytes.subarray(0, -1)
  switch (kind) {
    case 'drop':
      return [[], false]
    case 'cut':
      return [[bytes.subarray(0, index)], false]
    case 'flip':
      return [[Buffer.from(bytes).fill(bytes[index]! ^ (1 << (at % 8)), index, index + 1)], false]
    case 'zero':
      return [[Buffer.from(bytes).fill(0, index)], false]
    case 'glue':
      return [[bare], true]
    case 'nuls':
      return [[bare, Buffer.alloc(at % 9000)], true]
    case 'crlf':
      return [[bare, '\r\n\r\n'], true]
    case 'junk':
      return [['{"type":"a","seq":7,"b":"\\', bytes, '"}\n'], true]
    case 'twice':
      return [[bytes, bytes], true]
    default:
      return [[bytes, earlier[at % earlier.length] ?? ''], true]
  }
}

/** Writes the damaged file, and returns the entries that are intact in it. */
function write(path: string, lines: Plan) {
  const parts: (Buffer | string)[] = [HEADER]
  const intact = []
  const earlier: Buffer[] = []
  for (const [i, { value, harm }] of lines.entries()) {
    const { entry, text } = encodeEvent({ type: 'note', value }, i + 2)
    const bytes = Buffer.from(text)
    const [left, isIntact] = harm ? harmed(bytes, earlier, harm) : [[bytes], true]
    parts.push(...left)
    if (!isIntact) continue
    intact.push(entry)
    earlier.push(bytes)
  }
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))))
  return intact
}

const entriesIn = (found: Found[]) => found.filter(({ type }) => type !== 'damage')

it('reads every intact line, invents none, and counts what is missing between them', async () => {
  const path = newPath()
  const property = fc.asyncProperty(plan, async (lines) => {
    const intact = write(path, lines)
    const found = await forward(readerOf(path))
    expect(entriesIn(found)).toEqual(intact)
    const missing = found.reduce((sum, one) => sum + Number(one.missing ?? 0), 0)
    expect(1 + intact.length + missing).toBe(intact.at(-1)?.seq ?? 1)
  })
  await fc.assert(property, RUNS)
})

it('reads the same backwards as forwards', async () => {
  const path = newPath()
  const property = fc.asyncProperty(plan, async (lines) => {
    write(path, lines)
    expect(await backward(readerOf(path))).toEqual(await forward(readerOf(path)))
  })
  await fc.assert(property, RUNS)
})

it('reads after and before a seq what a filter of the whole gives', async () => {
  const path = newPath()
  const property = fc.asyncProperty(plan, fc.nat(86), async (lines, halves) => {
    write(path, lines)
    const reader = readerOf(path)
    const seq = halves / 2
    const whole = await forward(reader)
    expect(await forward(reader, seq)).toEqual(whole.filter((one) => one.seq + Number(one.missing ?? 0) > seq))
    expect(await backward(reader, seq)).toEqual(whole.filter((one) => one.seq < seq))
  })
  await fc.assert(property, RUNS)
})

it('keeps every intact line through a reopen, and appends after the last', async () => {
  const path = newPath()
  const property = fc.asyncProperty(plan, async (lines) => {
    const intact = write(path, lines)
    const log = await open(path)
    const { head } = log
    const added = log.append({ type: 'note' })
    await log.close()
    expect(added.seq).toBe((intact.at(-1)?.seq ?? 1) + 1)
    expect(entriesIn(await forward(log))).toEqual([...intact, added])
    expect(seqs(await forward(log, head))).toEqual([added.seq])
  })
  await fc.assert(property, RUNS)
})
