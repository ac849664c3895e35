import { pipeline } from 'node:stream/promises'

/** Chat text and file names may hold escape codes, which a terminal would obey. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => (character === '\r' ? '' : '\ufffd'))
}

/** JSON leaves the C1 controls unescaped. */
export function json(value: unknown): string {
  return JSON.stringify(value).replace(/[\x7f-\x9f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)
}

export function warn(text: string): void {
  console.error(plain(text))
}

export function print(parts: AsyncIterable<string> | Iterable<string>): Promise<void> {
  return pipeline(parts, process.stdout, { end: false })
}
