import { Readable } from 'node:stream'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type JsonLine, readJsonLines } from '../../src/files/json-lines.ts'

async function read(...chunks: (string | Buffer)[]) {
  const all: JsonLine<object>[] = []
  const stream = Readable.from(chunks.map((chunk) => (typeof chunk === 'string' ? Buffer.from(chunk) : chunk)))
  for await (const lines of readJsonLines(stream, (value) => 'record' in value)) all.push(...lines)
  return all
}

const tricky = { record: 1, text: 'é😀 \u2028\u2029 {"record":0} \\', code: ['if (a) {', '}'], nested: { a: { b: 1 } } }
const json = JSON.stringify(tricky)

test('gives each line its number and bytes, wherever the chunks are cut', async () => {
  const file = Buffer.from(`\ufeff${json}\r\n\n{"b":2}`)
  const first = file.length - 8
  for (let cut = 1; cut < file.length; cut++) {
    expect(await read(file.subarray(0, cut), file.subarray(cut))).toEqual([
      { records: [tricky], number: 1, start: 0, end: first, damaged: false },
      { records: [], number: 2, start: first, end: first + 1, damaged: false },
      { records: [{ b: 2 }], number: 3, start: first + 1, end: file.length, damaged: false },
    ])
  }
})

test('a half-written last line ends where it starts', async () => {
  expect((await read('{}\n{"a":'))[1]).toEqual({ records: [], number: 2, start: 3, end: 3, damaged: true })
})

test('saves a whole record that is glued to a record cut at any byte, before it or after', async () => {
  const bytes = Buffer.from(json)
  for (let cut = 1; cut < bytes.length; cut++) {
    const fragment = bytes.subarray(0, cut)
    expect(await read(fragment, json, '\n', json, fragment, '\n')).toMatchObject([
      { records: [tricky], damaged: true },
      { records: [tricky], damaged: true },
    ])
  }
})

test('saves every whole record from any mix of records, fragments and NULs', async () => {
  const fragment = fc.integer({ min: 1, max: json.length - 1 }).map((end) => json.slice(0, end))
  const parts = fc.array(fc.oneof(fc.constant(json), fc.constant('\0\0'), fragment), { minLength: 1 })
  const property = fc.asyncProperty(parts, async (line) => {
    const records = line.filter((part) => part === json).map(() => tricky)
    expect(await read(`${line.join('')}\n`)).toMatchObject([{ records, damaged: records.length < line.length }])
  })
  await fc.assert(property, { seed: 7, numRuns: 500 })
})

test('JSON that is no object is damage', async () => {
  expect((await read('[1]\n"a"\nnull\n')).map(({ damaged }) => damaged)).toEqual([true, true, true])
})

test('a line too long to journal is skipped, and the next is read', async () => {
  const megabytes = Array<Buffer>(61).fill(Buffer.alloc(1024 * 1024, 'x'))
  expect(await read('{"a":"', ...megabytes, '"}\n{"b":2}\n')).toMatchObject([
    { records: [], damaged: true },
    { records: [{ b: 2 }], start: 61 * 1024 * 1024 + 9 },
  ])
})

test('gives up on a line of endless openings', async () => {
  expect(await read(`${'{"a":'.repeat(200_000)}\n{"b":2}`)).toMatchObject([{ damaged: true }, { records: [{ b: 2 }] }])
})
