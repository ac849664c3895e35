import { appendFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import {
  backward,
  coded,
  contentsOf,
  damage,
  fileWith,
  forward,
  HEADER,
  line,
  newPath,
  note,
  notes,
  open,
  range,
  readerOf,
  seqs,
} from './logs.ts'
import { readLog } from '../src/index.ts'

const NULS = '\0'.repeat(500)
const [TWO, THREE, FOUR] = [notes(2, 2), notes(3, 3), notes(4, 4)]
const ALL = [note(2), note(3), note(4)]
const nested = { type: 'note', seq: 3, text: '}"\\', held: range(1, 20).map((seq) => note(seq)) }

describe('damage', () => {
  it.each([
    ['NULs between records', [HEADER, TWO, NULS, '\n', THREE], [note(2), damage(2.5, 0, 500), note(3)]],
    ['NULs glued before a record', [HEADER, TWO, NULS, THREE], [note(2), damage(2.5, 0, 500), note(3)]],
    ['NULs glued on both sides', [HEADER, TWO.trim(), NULS, THREE], [note(2), damage(2.5, 0, 500), note(3)]],
    ['a long NUL tail', [HEADER, TWO, NULS.repeat(2000)], [note(2), damage(2.5, 0, 1_000_000)]],
    ['records glued together', [HEADER, TWO.trim(), THREE.trim(), FOUR], ALL],
    [
      'a wrong checksum',
      [HEADER, TWO, THREE.replace('e 3', 'e 9'), FOUR],
      [note(2), damage(2.5, 1, THREE.length - 1), note(4)],
    ],
    ['lines that were deleted', [HEADER, FOUR], [damage(1.5, 2, 0), note(4)]],
    ['CRLF', [(HEADER + notes(2, 4)).replaceAll('\n', '\r\n')], ALL],
    ['a byte order mark', ['\ufeff', HEADER, notes(2, 4)], ALL],
    ['blank lines', ['\n', HEADER, '\n \t\n', TWO, '\r\n', THREE, FOUR, '\n\n'], ALL],
    ['a damaged header', ['garbage\n', notes(2, 4)], [damage(0.5, 1, 7), ...ALL]],
    ['megabytes of NULs for a start', [NULS.repeat(5000), FOUR], [damage(0.5, 3, 2_500_000), note(4)]],
    ['a line written twice', [HEADER, TWO, THREE, THREE, FOUR], ALL],
    ['a stray copy further down', [HEADER, TWO, THREE, TWO, FOUR], ALL],
    ['a stray copy at the end', [HEADER, notes(2, 4), TWO], ALL],
    ['a file written twice', [HEADER, notes(2, 4), HEADER, notes(2, 4)], ALL],
    [
      'a record glued to a fragment, both full of objects that start like lines',
      [HEADER, TWO, line(nested).slice(0, 600), line(nested)],
      [note(2), damage(2.5, 0, 600), nested],
    ],
  ])('costs no intact line, in either direction, with %s', async (_, parts, expected) => {
    const reader = readerOf(fileWith(...parts))
    expect(await forward(reader)).toEqual(expected)
    expect(await backward(reader)).toEqual(expected)
  })

  it('costs no record that is glued to a fragment of any length', async () => {
    const path = newPath()
    for (const length of range(1, THREE.length - 2)) {
      writeFileSync(path, HEADER + TWO + THREE.slice(0, length) + FOUR)
      expect(await forward(readerOf(path))).toEqual([note(2), damage(2.5, 1, length), note(4)])
    }
  })

  it('to the header costs nothing when the next line is very long', async () => {
    const long = note(2, 'x'.repeat(3_000_000))
    expect(seqs(await forward(readerOf(fileWith('garbage\n', line(long), THREE))))).toEqual([0.5, 2, 3])
  })

  it('is read once when a long stretch is repeated', async () => {
    const reader = readerOf(fileWith(HEADER, notes(2, 2000), notes(500, 3000)))
    expect(seqs(await forward(reader))).toEqual(range(2, 3000))
    expect(seqs(await backward(reader))).toEqual(range(2, 3000))
  })

  it('is not what a reader calls half a line that was finished while it read', async () => {
    const path = fileWith(HEADER, TWO, THREE.slice(0, 20))
    const found = []
    for await (const { entries } of readerOf(path).after()) {
      found.push(...entries)
      appendFileSync(path, THREE.slice(20))
    }
    expect(found).toEqual([note(2)])
  })

  it('further up is told also while a writer has the file', async () => {
    const log = await open(fileWith(HEADER, TWO, 'junk\n', FOUR))
    for (const read of [forward, backward]) expect(await read(log)).toEqual([note(2), damage(2.5, 1, 4), note(4)])
  })

  it('is told to a reader that starts among the missing lines, and not to one past them', async () => {
    const reader = readerOf(fileWith(HEADER, TWO, notes(6, 7), '{"torn'))
    expect(seqs(await forward(reader, 4))).toEqual([2.5, 6, 7, 7.5])
    expect(seqs(await forward(reader, 6))).toEqual([7, 7.5])
    expect(await forward(reader, 8)).toEqual([])
  })
})

describe('readLog', () => {
  async function all(...args: Parameters<typeof readLog>) {
    const entries = []
    for await (const entry of readLog(...args)) entries.push(entry)
    return entries
  }

  it('yields intact entries, tells onDamage of the rest, and repairs nothing', async () => {
    const path = fileWith(HEADER, TWO, FOUR, '{"torn')
    const before = contentsOf(dirname(path))
    const onDamage = vi.fn()
    expect(await all(path, { onDamage })).toEqual([note(2), note(4)])
    expect(onDamage.mock.calls).toEqual([[damage(2.5, 1, 0)], [damage(4.5, 0, 6)]])
    expect(contentsOf(dirname(path))).toEqual(before)
  })

  it('warns of damage when nobody asks', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
    await all(fileWith(HEADER, TWO, FOUR))
    expect(warn.mock.calls).toEqual([[expect.stringContaining('damaged after line 2: 1 lines missing')]])
  })
})

describe('a cursor', () => {
  it('from any batch resumes with the next entry, also after more appends', async () => {
    const path = fileWith(HEADER, notes(2, 5000))
    const reader = readerOf(path)
    const batches = []
    for await (const batch of reader.after()) batches.push(batch)
    expect(batches.length).toBeGreaterThan(2)
    appendFileSync(path, notes(5001, 5002))
    for (const { entries, cursor } of batches) {
      expect(seqs(await forward(reader, cursor))).toEqual(range(entries.at(-1)!.seq + 1, 5002))
    }
  })

  it('is the same from the writer, from a reader and after a reopen', async () => {
    const path = newPath()
    const log = await open(path)
    expect(await log.last()).toEqual({ seq: 1, cursor: log.head })
    log.appendAll([{ type: 'é' }, { type: '😀' }])
    await log.close()
    expect(await readerOf(path).last()).toEqual({ seq: 3, cursor: log.head })
    expect((await open(path)).head).toBe(log.head)
    expect(await forward(log, log.head)).toEqual([])
  })

  it.each([
    ['is cut off', (path: string) => truncateSync(path, (HEADER + TWO).length)],
    ['is torn', (path: string) => truncateSync(path, (HEADER + TWO).length + 10)],
    [
      'gave way to another of the same length',
      (path: string) => writeFileSync(path, HEADER + TWO + line(note(3, 'other!'))),
    ],
    [
      'is in a file with another id',
      (path: string) =>
        writeFileSync(path, line({ type: 'header', seq: 1, format: 1, id: 'f'.repeat(16) }) + TWO + THREE),
    ],
  ])('is stale, as a start or an end, once its line %s', async (_, change) => {
    const path = fileWith(HEADER, TWO, THREE)
    const reader = readerOf(path)
    const { cursor } = await reader.last()
    change(path)
    await expect(forward(reader, cursor)).rejects.toThrow(coded('stale_cursor'))
    await expect(forward(reader, 0, cursor)).rejects.toThrow(coded('stale_cursor'))
  })

  it('is stale if it is garbage, or lies past the end that was asked for', async () => {
    const path = fileWith(HEADER, TWO)
    const reader = readerOf(path)
    const early = (await reader.last()).cursor
    appendFileSync(path, THREE)
    const { cursor } = await reader.last()
    const [id, seq, end, crc] = cursor.split('.')
    const garbage = [
      '',
      '3',
      'x.y',
      `${cursor}\n`,
      `${id}.2.${end}.${crc}`,
      `${id}.${seq}.90.${crc}`,
      `${id}.3.${'9'.repeat(15)}.1`,
      null,
      {},
    ]
    for (const bad of garbage) await expect(forward(reader, bad as string)).rejects.toThrow(coded('stale_cursor'))
    await expect(forward(reader, cursor, early)).rejects.toThrow(coded('stale_cursor'))
    expect(readFileSync(path, 'utf8')).toBe(HEADER + TWO + THREE)
  })
})

describe('a big file with very long lines', () => {
  const LONG = new Map([2, 3, 700, 9000, 9001, 9002, 20_000].map((seq, i) => [seq, 300_000 * (i + 1)]))
  const big = () =>
    readerOf(fileWith(HEADER, ...range(2, 20_000).map((seq) => line(note(seq, 'x'.repeat(LONG.get(seq) ?? 9))))))
  async function first<T>(batches: AsyncIterable<T>) {
    for await (const batch of batches) return batch
    throw new Error('Nothing was read')
  }

  it('reads whole in both directions', async () => {
    const reader = big()
    const lengths = range(2, 20_000)
      .map((seq) => `${seq}:${LONG.get(seq) ?? 9}`)
      .join()
    for (const found of [await forward(reader), await backward(reader)]) {
      expect(found.map(({ seq, text }) => `${seq}:${String(text).length}`).join()).toBe(lengths)
    }
  })

  it('is entered at any seq', async () => {
    const reader = big()
    for (const seq of [3, 4, 699, 700, 701, 5000, 8999, 9000, 9001, 9002, 9003, 19_999]) {
      expect((await first(reader.after(seq))).entries[0]!.seq).toBe(seq + 1)
      expect((await first(reader.before(seq)))[0]!.seq).toBe(seq - 1)
    }
    expect([await forward(reader, 20_000), await backward(reader, 2)]).toEqual([[], []])
  })

  it('is entered by seq or by cursor without a scan', async () => {
    const path = fileWith(HEADER, notes(2, 60_000))
    const reader = readerOf(path)
    const { cursor } = await reader.last()
    const parse = vi.spyOn(JSON, 'parse')
    await Promise.all([first(reader.after(30_000)), first(reader.before(30_000)), forward(reader, cursor), open(path)])
    expect(parse.mock.calls.length).toBeGreaterThan(0)
    expect(parse.mock.calls.length).toBeLessThan(6000)
  })
})
