import type { Secret } from './secrets-in.ts'

/** How much of the text before a weak password is looked at. */
const CONTEXT_LENGTH = 256
/** A secret that is cut short is masked if this many characters of it show. Fewer may be only a vendor's public prefix. */
const SHORTEST_CUT = 16
/** Inside a word, a stream is held back only once this many characters match. Otherwise every word that ends in "s" would lag. */
const SHORTEST_HELD_IN_A_WORD = 4

interface Span {
  name: string
  start: number
  end: number
}

/** A whole text with its secrets masked. What lies before `from` is only context, and is left off. */
export function maskText(secrets: Secret[], text: string, from = 0): string {
  const cut = startsAtEnd(secrets, text, (secret, start) => !secret.context && text.length - start >= SHORTEST_CUT)
  return masked(text, merged([...wholeIn(secrets, text), ...cut]), from, text.length)
}

/** Masks a text that comes in parts, by holding back an end that may be the start of a secret. */
export class MaskedStream {
  /** The end of what was let through, unmasked, and then what is held back. */
  #text = ''
  #heldFrom = 0

  constructor(private readonly secrets: Secret[]) {}

  /** Returns what can be shown now. */
  push(part: string): string {
    const text = this.#text + part
    const open = startsAtEnd(this.secrets, text, ({ context }, start) =>
      context
        ? context.before.test(textBefore(text, start))
        : text.length - start >= SHORTEST_HELD_IN_A_WORD || !/[a-z]/i.test(text[start - 1] ?? ''),
    )
    const spans = merged([...wholeIn(this.secrets, text), ...open])
    const until = Math.max(this.#heldFrom, open.length > 0 ? spans.pop()!.start : text.length)
    const shown = masked(text, spans, this.#heldFrom, until)
    this.#heldFrom = Math.min(until, CONTEXT_LENGTH)
    this.#text = text.slice(until - this.#heldFrom)
    return shown
  }

  /** Returns what was held back. */
  end(): string {
    return maskText(this.secrets, this.#text, this.#heldFrom)
  }
}

function wholeIn(secrets: Secret[], text: string): Span[] {
  const spans: Span[] = []
  for (const { name, text: secret, context } of secrets) {
    for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + 1)) {
      const end = start + secret.length
      if (!context || (context.after.test(text.charAt(end)) && context.before.test(textBefore(text, start))))
        spans.push({ name, start, end })
    }
  }
  return spans
}

/** Each stretch at the text's end that reads like the start of a secret, or like all of it, and that `counts`. */
function startsAtEnd(secrets: Secret[], text: string, counts: (secret: Secret, start: number) => boolean): Span[] {
  const spans: Span[] = []
  for (const secret of secrets) {
    let start = Math.max(0, text.length - secret.text.length) - 1
    do start = text.indexOf(secret.text[0]!, start + 1)
    while (start >= 0 && !(secret.text.startsWith(text.slice(start)) && counts(secret, start)))
    if (start >= 0) spans.push({ name: secret.name, start, end: text.length })
  }
  return spans
}

/** Sorts spans, and joins those that overlap. */
function merged(spans: Span[]): Span[] {
  const apart: Span[] = []
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = apart.at(-1)
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
    else apart.push(span)
  }
  return apart
}

function masked(text: string, spans: Span[], from: number, until: number): string {
  let result = ''
  for (const { name, start, end } of spans) {
    if (end <= from) continue
    result += `${text.slice(from, start)}[secret: ${name}]`
    from = end
  }
  return result + text.slice(from, until)
}

function textBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - CONTEXT_LENGTH), index)
}
