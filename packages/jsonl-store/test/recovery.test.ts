import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { linesOf, watchFsyncs } from '@inkfirst/lab'
import { expect, it } from 'vitest'
import {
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

const GOOD = HEADER + notes(2, 3)

it('saves and cuts a last record torn at any byte, and the next append is intact', async () => {
  const record = Buffer.from(line(note(4, 'é😀"\\')))
  for (const length of range(1, record.length - 2)) {
    const path = fileWith(GOOD, record.subarray(0, length))
    const log = await open(path)
    log.append({ type: 'note', text: 'note 4' })
    await log.close()
    expect(readFileSync(path, 'utf8')).toBe(GOOD + notes(4, 4))
    expect(log.tornTail).toMatchObject({ bytes: length, hadWholeLine: false })
    expect(readFileSync(log.tornTail!.savedAs)).toEqual(record.subarray(0, length))
  }
})

it.each([
  ['no newline', ''],
  ['a carriage return', '\r'],
  ['CRLF', '\r\n'],
  ['many blank lines', ' \r\n'.repeat(5000)],
])('keeps a whole last record that ends in %s, and saves nothing', async (_, ending) => {
  const path = fileWith(GOOD.trimEnd(), ending)
  const log = await open(path)
  log.append({ type: 'note', text: 'note 4' })
  expect(log.tornTail).toBeUndefined()
  expect(contentsOf(dirname(path))).toEqual({ 'a.jsonl': GOOD + notes(4, 4) })
})

it.each([
  ['a long NUL tail', GOOD, '\0'.repeat(1_000_000), false],
  ['NULs in place of the last newline', GOOD.trimEnd(), '\0'.repeat(500), false],
  ['a fragment after blank lines', `${GOOD}\n\r\n`, '{"type', false],
  ['a finished line with a wrong checksum', GOOD, notes(4, 4).replace('note 4', 'nose 4'), true],
  ['a stray copy of an earlier line', GOOD, notes(2, 2), true],
])('saves %s in a private file, and cuts it off', async (_, kept, tail, hadWholeLine) => {
  const path = fileWith(kept, tail)
  const log = await open(path)
  log.append({ type: 'note', text: 'note 4' })
  expect(readFileSync(path, 'utf8')).toBe(GOOD + notes(4, 4))
  expect(log.tornTail).toMatchObject({ bytes: tail.length, hadWholeLine })
  expect(readFileSync(log.tornTail!.savedAs, 'utf8')).toBe(tail)
  expect(statSync(log.tornTail!.savedAs).mode & 0o777).toBe(0o600)
})

it.each([
  ['an early backup', HEADER + notes(2, 300)],
  ['a late backup', HEADER + notes(2, 2900)],
  ['a stretch from the middle', notes(1000, 2000)],
])(
  'saves and cuts off %s that was pasted at the end, so that the next line is not taken for a copy',
  async (_, pasted) => {
    const path = fileWith(HEADER, notes(2, 3000), pasted)
    const log = await open(path)
    log.append({ type: 'note', text: 'note 3001' })
    expect(readFileSync(path, 'utf8')).toBe(HEADER + notes(2, 3001))
    expect(readFileSync(log.tornTail!.savedAs, 'utf8')).toBe(pasted)
  },
)

it.each([
  ['a paste further up', HEADER + notes(2, 2000) + notes(2, 1000) + notes(2001, 2100)],
  ['a last line that was moved to the top', HEADER + notes(3000, 3000) + notes(2, 2999)],
])('cuts off nothing for %s', async (_, content) => {
  const path = fileWith(content)
  await open(path)
  expect(contentsOf(dirname(path))).toEqual({ 'a.jsonl': content })
})

it('does not take a line held inside a torn event for the last line', async () => {
  const path = fileWith(GOOD)
  const log = await open(path)
  log.append({ type: 'tool', input: JSON.parse(line(note(99))), more: 'text' })
  await log.close()
  const whole = readFileSync(path)
  for (const length of range(whole.length - 40, whole.length - 2)) {
    writeFileSync(path, whole.subarray(0, length))
    expect(seqs(await forward(readerOf(path)))).toEqual([2, 3, 3.5])
  }
  expect((await open(path)).append({ type: 'note' }).seq).toBe(4)
})

it('cuts nothing that it could not save', async () => {
  const path = fileWith(GOOD, '{"type')
  watchFsyncs().failNext()
  await expect(open(path)).rejects.toThrow(coded('open_failed'))
  expect(contentsOf(dirname(path))).toEqual({ 'a.jsonl': `${GOOD}{"type` })
})

it('leaves damage further up in place', async () => {
  const content = `${GOOD}garbage\n${notes(5, 5)}`
  const path = fileWith(content)
  const log = await open(path)
  log.append({ type: 'note', text: 'note 6' })
  expect(contentsOf(dirname(path))).toEqual({ 'a.jsonl': content + notes(6, 6) })
})

it('starts afresh in a file whose header was torn at any byte, or never reached the disk', async () => {
  const torn = range(0, HEADER.length - 2).map((length) => HEADER.slice(0, length))
  for (const content of [...torn, '\0'.repeat(HEADER.length)]) {
    const path = newPath()
    writeFileSync(path, content)
    expect(await forward(readerOf(path))).toEqual(content ? [damage(0.5, 0, content.length)] : [])
    const log = await open(path)
    log.append({ type: 'note' })
    await log.close()
    expect(linesOf(path).map(({ type, seq }) => `${seq} ${type}`)).toEqual(['1 header', '2 note'])
  }
})

it('goes on after a damaged header, with cursors that work', async () => {
  const path = fileWith(GOOD.replace('format', 'f0rmat'))
  const log = await open(path)
  const { head } = log
  log.append({ type: 'note', text: 'note 4' })
  expect(await forward(readerOf(path), head)).toEqual([note(4)])
  expect(readdirSync(dirname(path))).toEqual(['a.jsonl'])
})
