/** Raise it when the cuts, or what is stored for a chunk, change: every mirror then rebuilds. */
export const CHUNKING_VERSION = 1

// In estimated tokens. MiniLM was trained on 256 and reads 512, which leaves room for text that the estimate flatters.
const WINDOW = 160
const OVERLAP = 20

/** In UTF-16 code units, as `slice` takes them. */
export interface Span {
  start: number
  end: number
}

/** English takes a token for four letters, code one for each sign, and Hangul is split into its three letters. */
function tokensOf(unit: string): number {
  if (/[a-z\s]/.test(unit)) return 0.25
  if (/[A-Z\d]/.test(unit)) return 0.5
  return /[가-힣]/.test(unit) ? 3 : 1
}

/** Goes about so many tokens forwards or backwards. It stops by a space if one is near, and never inside a pair. */
function walk(text: string, from: number, tokens: number, step: 1 | -1): number {
  let [at, space] = [from, -1]
  for (let spent = 0; spent < tokens; at += step) {
    const unit = text[step > 0 ? at : at - 1]
    if (unit === undefined) return at
    if (spent > tokens * 0.7 && /\s/.test(unit)) space = at
    spent += tokensOf(unit)
  }
  if (space >= 0) return space
  return /[\udc00-\udfff]/.test(text[at] ?? '') ? at - 1 : at
}

/** Overlapping spans that each fit the model's window, and together cover all of the text that is not blank. */
export function chunk(text: string): Span[] {
  const spans: Span[] = []
  for (let start = 0; ;) {
    const end = walk(text, start, WINDOW, 1)
    if (text.slice(start, end).trim()) spans.push({ start, end })
    if (end === text.length) return spans
    start = walk(text, end, OVERLAP, -1)
  }
}
