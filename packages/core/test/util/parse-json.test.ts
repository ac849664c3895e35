import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isTooDeep, limitDepth } from '../../src/util/nesting.ts'
import { parseJson } from '../../src/util/parse-json.ts'

const awkward = fc.string({ unit: fc.constantFrom('[', ']', '{', '}', '"', '\\', ',') })
const wrapped = fc
  .tuple(fc.jsonValue(), fc.nat(130), awkward)
  .map(([inner, depth, text]) =>
    Array.from({ length: depth }).reduce((value, _, i) => (i % 2 ? [text, value] : { [text]: value, z: [] }), inner),
  )

test('it cuts a text exactly where `shallow` cuts the value, whatever the strings hold', () => {
  const property = fc.property(fc.array(wrapped, { maxLength: 3 }), (value) => {
    const text = JSON.stringify(value)
    expect(parseJson(text)).toEqual(limitDepth(JSON.parse(text)))
    expect(isTooDeep(parseJson(text))).toBe(false)
  })
  fc.assert(property, { seed: 1 })
})

test('what is cut short inside its deep part is still no JSON', () => {
  expect(() => parseJson('['.repeat(500))).toThrow(SyntaxError)
})

test('commas count as values only outside strings', () => {
  expect(parseJson(`["${','.repeat(20)}"]`, { maxValues: 10 })).toHaveLength(1)
  expect(() => parseJson(`[${'0,'.repeat(20)}0]`, { maxValues: 10 })).toThrow(/at most 10 values/)
})
