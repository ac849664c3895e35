const PIECE = 16_000
/** Pieces overlap, so that a phrase at a cut is whole in one of them. */
const OVERLAP = 1000
const LONGEST_WORD = 200

/** Cuts a text into pieces that are small enough to index at once. There is always at least one. */
export function* piecesOf(parts: Iterable<string>): Generator<string> {
  let rest = ''
  for (const part of parts) {
    rest = rest ? `${rest}\n${part}` : part
    for (; rest.length > PIECE; rest = rest.slice(cutBefore(rest, PIECE - OVERLAP)))
      yield rest.slice(0, cutBefore(rest, PIECE))
  }
  yield rest
}

/** Between two words if that is near, and never inside a surrogate pair. */
function cutBefore(text: string, at: number): number {
  for (let cut = at; cut > at - LONGEST_WORD; cut--) if (/[\s\p{P}]/u.test(text[cut]!)) return cut
  return /[\udc00-\udfff]/.test(text[at]!) ? at - 1 : at
}
