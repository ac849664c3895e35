import { InkfirstError } from './errors.ts'
import { MAX_DEPTH, TOO_DEEP } from './nesting.ts'

// Parsed, a few megabytes of brackets take gigabytes. So JSON from outside is measured while it is still text.

export interface JsonLimits {
  /** Default 1,000,000. */
  maxValues?: number
  /** Throw for what is nested too deep, instead of putting a note in its place. */
  refuseDeep?: boolean
}

/** Like `JSON.parse`, but throws `too_large` before it would exhaust the memory or the stack. */
export function parseJson(text: string, { maxValues = 1_000_000, refuseDeep = false }: JsonLimits = {}): unknown {
  if (text.length <= maxValues && count(text, '{') + count(text, '[') <= MAX_DEPTH) return JSON.parse(text)
  let [kept, from, depth, values] = ['', 0, 0, 0]
  for (let i = 0; i < text.length; i++) {
    const character = text[i]
    if (character === '"') i = closingQuote(text, i)
    else if (character === '}' || character === ']') {
      if (depth-- === MAX_DEPTH + 1) from = i + 1
    } else if (character === ',' || character === '{' || character === '[') {
      if (depth <= MAX_DEPTH && ++values > maxValues)
        throw new InkfirstError('too_large', `JSON can hold at most ${maxValues.toLocaleString('en')} values`)
      if (character === ',' || ++depth !== MAX_DEPTH + 1) continue
      if (refuseDeep) throw new InkfirstError('too_large', `JSON must not be ${TOO_DEEP}`)
      kept += `${text.slice(from, i)}"[${TOO_DEEP}]"`
      from = text.length
    }
  }
  return JSON.parse(kept + text.slice(from))
}

/** It stops counting past `MAX_DEPTH`. */
function count(text: string, bracket: string): number {
  let found = 0
  for (let i = text.indexOf(bracket); i >= 0 && found <= MAX_DEPTH; i = text.indexOf(bracket, i + 1)) found++
  return found
}

function closingQuote(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0
    while (text[quote - backslashes - 1] === '\\') backslashes++
    if (backslashes % 2 === 0) return quote
  }
  return text.length
}
