// A piece's words are one string, with a space on each side of each word, and a phrase is found as a part of that string.
// PostgreSQL's own phrase search would miss some, because a `tsvector` keeps only the first 256 places of a word.
import { endsInPrefix, identifierParts, type Term, wordsOf } from '@inkfirst/core/mirror-kit'

/** The index refuses a word of more than 2 KB. */
const LONGEST_WORD = 200

const shortened = (word: string): string =>
  word.length > LONGEST_WORD ? word.slice(0, LONGEST_WORD).replace(/\p{Surrogate}$/u, '') : word

export function storedWords(text: string): string {
  const parts = wordsOf(identifierParts(text))
  // No phrase has a "|", so none runs on from the text into the parts of its identifiers.
  const words = parts.length > 0 ? [...wordsOf(text), '|', ...parts] : wordsOf(text)
  return ` ${words.map(shortened).join(' ')} `
}

/** A piece has the term if its words contain any of these. */
export function needlesOf(term: Term): string[] {
  return term.spellings.map((words) => ` ${words.map(shortened).join(' ')}${endsInPrefix(words, term) ? '' : ' '}`)
}

/** A `tsquery` for the term's words, in any order. A word has no quote or backslash to escape. */
export function indexQueryOf(term: Term): string {
  const spelled = (words: string[]): string =>
    `${words.map((word) => `'${shortened(word)}'`).join(' & ')}${endsInPrefix(words, term) ? ':*' : ''}`
  return `(${term.spellings.map(spelled).join(' | ')})`
}
