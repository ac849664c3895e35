import { writeFileSync } from 'node:fs'
import { fuzz } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { backward, fileWith, forward, HEADER, line, newPath, note, range, readerOf } from './logs.ts'
import { openLog } from '../src/index.ts'
import { encodeEvent } from '../src/line.ts'

const written = range(2, 40).map((seq) =>
  encodeEvent({ type: 'note', text: 'é"}\\\n😀'.repeat(seq ** 2 % 97), inner: JSON.parse(line(note(seq + 1))) }, seq),
)
const FILE = Buffer.from(HEADER + written.map(({ text }) => text).join(''))

test('whatever becomes of the bytes, what is read either way was written, is in order, and can be appended to', async () => {
  const path = newPath()
  await fuzz(150, async (fuzzer) => {
    const bytes = fuzzer.bytes(fuzzer.bytes(FILE))
    writeFileSync(path, bytes)
    const intact = written
      .map(({ entry, text }) => ({ entry, at: bytes.indexOf(text.slice(0, -1)) }))
      .filter(({ at }) => at >= 0)
    // A line that is whole only in a copy further down has lost its place, and may be reported as missing instead.
    const displaced = intact.filter(({ at }, index) => intact.slice(index).some((later) => later.at < at))
    const inPlace = (found) =>
      found.filter(
        ({ type, seq }) => type !== 'damage' && !displaced.some(({ entry }) => entry.seq === seq && type === 'note'),
      )
    const expected = inPlace(intact.map(({ entry }) => entry))
    expect(inPlace(await forward(readerOf(path)))).toEqual(expected)
    expect(inPlace(await backward(readerOf(path)))).toEqual(expected)

    const log = await openLog(path, { structural: () => false })
    const added = log.append({ type: 'added' })
    await log.close()
    expect(inPlace(await forward(log))).toEqual([...expected, added])
  })
})

test('a changed cursor is stale, unless it has become that of another line', async () => {
  const path = fileWith(HEADER)
  const log = await openLog(path, { structural: () => false })
  const cursors = [log.head, ...range(2, 30).map((seq) => log.append({ type: 'note', text: `${seq}` }) && log.head)]
  await log.close()
  const odd = ['', '0', '-1', '1e3', '0x10', ' 1', '1\n', '007', '9'.repeat(15), '9'.repeat(400), '.'.repeat(100_000)]
  await fuzz(500, async (fuzzer) => {
    const fields = fuzzer.pick(cursors).split('.')
    for (let n = fuzzer.below(3); n > 0; n--) {
      const at = fuzzer.below(fields.length)
      fields[at] = fuzzer.pick([fuzzer.pick(odd), fuzzer.pick(cursors).split('.')[at], `${Number(fields[at]) + 1}`])
    }
    const cursor = fuzzer.below(3) ? fields.join('.') : fuzzer.bytes(Buffer.from(fields.join('.'))).toString()
    const counts = [forward(log, cursor), forward(log, 0, cursor)].map((reading) =>
      reading.then(
        ({ length }) => length,
        ({ code }) => code,
      ),
    )
    const index = cursors.indexOf(cursor)
    expect(await Promise.all(counts)).toEqual(index < 0 ? ['stale_cursor', 'stale_cursor'] : [29 - index, index])
  })
})
