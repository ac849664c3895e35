import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { AutoTokenizer } from '@huggingface/transformers'
import { MODEL_CACHE } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chunk } from '../src/chunk.ts'

const tokenizer = await AutoTokenizer.from_pretrained(join(MODEL_CACHE, 'Xenova/all-MiniLM-L6-v2'))
const pieces = (text) => chunk(text).map(({ start, end }) => text.slice(start, end))
const noise = createHash('shake256', { outputLength: 6000 }).update('').digest()

test('leaves a short message whole', () => {
  expect(chunk(' Fix the build.\n')).toEqual([{ start: 0, end: 16 }])
})

test('covers all that is not blank, and never splits a pair', () => {
  const run = fc.tuple(fc.constantFrom('a', 'word ', ' ', '\n', '😀', 'x😀', '漢', '한', '{}'), fc.nat(900))
  fc.assert(
    fc.property(fc.array(run, { maxLength: 6 }), (runs) => {
      const text = runs.map(([unit, count]) => unit.repeat(count)).join('')
      let covered = 0
      for (const { start, end } of chunk(text)) {
        expect(text.slice(covered, start).trim()).toBe('')
        expect(text.slice(start, end).isWellFormed()).toBe(true)
        expect(end).toBeGreaterThan(covered)
        covered = end
      }
      expect(text.slice(covered).trim()).toBe('')
    }),
  )
})

test.each(['word ', '\ufdfa', 'x😀', '한'])('a huge text of %j has few chunks, from its start to its end', (unit) => {
  const text = unit.repeat(4_000_001)
  const spans = chunk(text)
  expect(spans.length).toBeGreaterThan(200)
  expect(spans.length).toBeLessThanOrEqual(256)
  expect([spans[0].start, spans.at(-1).end]).toEqual([0, text.length])
  expect(pieces(text).every((piece) => piece.isWellFormed())).toBe(true)
})

test('a word among endless blanks has its chunk', () => {
  const blanks = ' '.repeat(4_000_000)
  expect(pieces(`${blanks}word${blanks}`).map((piece) => piece.trim())).toEqual(['word'])
})

test('cuts between words, and repeats a few across each cut', () => {
  const words = pieces(Array.from({ length: 500 }, (_, n) => `<${n}>`).join(' ')).map((piece) =>
    piece.trim().split(' '),
  )
  expect(words.flat().filter((word) => !/^<\d+>$/.test(word))).toEqual([])
  for (const [n, next] of words.slice(1).entries()) expect(words[n].slice(0, -1)).toContain(next[0])
})

test.each([
  ['English', 256, 'The worker retries a failed upload three times, and then reports it. '.repeat(80)],
  ['code', 256, readFileSync(join(import.meta.dirname, '../src/apply.ts'), 'utf8')],
  ['Chinese', 256, '数据库连接在高负载下中断了。'.repeat(200)],
  ['Japanese', 256, 'データベースの接続が切れました。'.repeat(200)],
  ['Korean', 256, '데이터베이스 연결이 끊어졌습니다. '.repeat(200)],
  ['Russian', 256, 'Соединение с базой данных прервано. '.repeat(100)],
  ['base64', 512, noise.toString('base64')],
  ['random letters', 512, String.fromCharCode(...noise.map((byte) => 97 + (byte % 26))).replaceAll(/.{60}/g, '$& ')],
])("a chunk of %s takes at most %i of the model's tokens", (_, most, text) => {
  expect(Math.max(...pieces(text).map((piece) => tokenizer.encode(piece).length))).toBeLessThanOrEqual(most)
})
