/** Raise it when the cuts, or what is stored for a chunk, change: every mirror then rebuilds. */
export const CHUNKING_VERSION = 1

// In estimated tokens. MiniLM was trained on 256 and reads 512, which leaves room for text whose tokens are underestimated.
const WINDOW = 160
const OVERLAP = 20
/** Other chats wait while a message is embedded. These take a few seconds, and hold about 130,000 characters of English. */
const MOST_CHUNKS = 256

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

/** Goes about so many tokens forwards or backwards. It stops by a space if one is near, and never inside a surrogate pair. */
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

/**
 * Overlapping spans that each fit the model's window, and together cover all of the text that is not blank. A text that
 * would need too many gets spans that are spread evenly from its start to its end.
 */
export function chunk(text: string): Span[] {
  const spans: Span[] = []
  for (const span of spansOf(text, 0))
    if (spans.push(span) > MOST_CHUNKS) return [...spansOf(text, Math.ceil(text.length / (MOST_CHUNKS - 2)))]
  return spans
}

/** `stride` is the least distance between the starts of two spans. It never skips the text's ending. */
function* spansOf(text: string, stride: number): Generator<Span> {
  const ending = walk(text, text.length, WINDOW - OVERLAP, -1)
  for (let start = 0; ;) {
    const end = walk(text, start, WINDOW, 1)
    const blanks = text.slice(start).search(/\S/)
    if (blanks < 0) return
    if (start + blanks >= end) {
      start += blanks
      continue
    }
    yield { start, end }
    if (end === text.length) return
    start = Math.max(walk(text, end, OVERLAP, -1), walk(text, Math.min(start + stride, ending), 0, 1))
  }
}
