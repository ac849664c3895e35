import fc from 'fast-check'
import { Lexer } from 'marked'
import { expect, test, vi } from 'vitest'
import { longMarkdown } from '../src/demo-scenes.ts'
import { BlockStream, parseBlocks } from '../src/page/markdown/blocks.ts'

const LINES = [
  '',
  '',
  'text',
  '# Head',
  '===',
  '---',
  '- item',
  '  - inner',
  '  more',
  '1. one',
  '> quote',
  '```',
  '    code',
  '| a | b |',
  '|---|---|',
  '<div>',
  '- [x] task',
  'cr\r',
]

const shape = (blocks) =>
  JSON.stringify(
    blocks.filter(({ type }) => type !== 'space'),
    (key, value) => (key === 'raw' ? undefined : value),
  )

test('a text read in any pieces gives the blocks that it gives whole', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...LINES), { maxLength: 25, size: 'max' }),
      fc.integer({ min: 1, max: 12 }),
      (lines, step) => {
        const text = lines.join('\n')
        const stream = new BlockStream()
        for (let end = 0; end < text.length; end += step) stream.read(text.slice(0, end))
        expect(shape(stream.read(text))).toBe(shape(parseBlocks(text)))
      },
    ),
    { numRuns: 300 },
  )
})

test('each delta of a 40,000-character reply parses only its end', () => {
  const lex = vi.spyOn(Lexer, 'lex')
  const stream = new BlockStream()
  let text = ''
  for (const delta of longMarkdown(40_000)) stream.read((text += delta))
  expect(text.length).toBeGreaterThan(40_000)
  expect(Math.max(...lex.mock.calls.map(([parsed]) => parsed.length))).toBeLessThan(500)
})

test('a text that was replaced is parsed afresh', () => {
  const stream = new BlockStream()
  stream.read('one\n\ntwo\n\nthree\n\nfour')
  expect(stream.read('other')).toMatchObject([{ text: 'other' }])
})
