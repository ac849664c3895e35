import { Lexer, type Token } from 'marked'

/** A text that is longer than this is shown as plain text. */
const LONGEST = 500_000

export function parseBlocks(text: string): Token[] {
  try {
    if (text.length <= LONGEST) return Lexer.lex(text, { gfm: true, breaks: true })
  } catch {
    // The lexer throws on text that is nested too deeply.
  }
  return [{ type: 'html', raw: text, text, block: true, pre: false }]
}

/** Parses a growing text, and each time only its last two blocks: more text can still join them, but no others. */
export class BlockStream {
  #settled: Token[] = []
  #settledText = ''
  /** How many characters the next read will parse again. */
  openLength = 0

  read(given: string): Token[] {
    const text = given.replace(/\r\n?/g, '\n')
    if (!text.startsWith(this.#settledText)) [this.#settled, this.#settledText] = [[], '']
    const tail = text.slice(this.#settledText.length)
    const blocks = parseBlocks(tail)
    const all = [...this.#settled, ...blocks]

    const from = blocks.flatMap(({ type }, index) => (type === 'space' ? [] : index)).at(-2) ?? 0
    const done = blocks.slice(0, from)
    const doneText = done.map(({ raw }) => raw).join('')
    // The lexer rewrites a few blocks' source, and then their length says nothing of where the next one starts.
    const length = tail.startsWith(doneText) ? doneText.length : tail.indexOf(blocks[from]!.raw, doneText.length - from)
    if (length > 0)
      [this.#settled, this.#settledText] = [
        [...this.#settled, ...done],
        text.slice(0, text.length - tail.length + length),
      ]
    this.openLength = text.length - this.#settledText.length
    return all
  }
}
