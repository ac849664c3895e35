import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { StoreOptions } from '../store.ts'

export interface SearchOptions extends StoreOptions {
  /** Default true. */
  semantic?: boolean
  chromaUrl?: string
}

const fileIn = (data: string): string => join(data, 'search.json')

/** Saves the options of `serve`, so that the other commands use the same mirrors. */
export function rememberChoice({ data, semantic, chromaUrl }: SearchOptions): void {
  try {
    writeFileSync(fileIn(data), JSON.stringify({ semantic, chromaUrl }), { mode: 0o600 })
  } catch {
    // On a full or read-only disk the chats can still be read.
  }
}

/** The options given, or with none, those of the last `serve`. */
export function chosen({ data, postgres, semantic, chromaUrl }: SearchOptions): SearchOptions {
  if (semantic !== undefined || chromaUrl !== undefined) return { data, postgres, semantic, chromaUrl }
  try {
    return { ...(JSON.parse(readFileSync(fileIn(data), 'utf8')) as object), data, postgres }
  } catch {
    return { data, postgres }
  }
}

/** Whether semantic search is on and its Chroma already exists. */
export function hasChroma({ data, semantic = true, chromaUrl }: SearchOptions): boolean {
  return semantic && (chromaUrl !== undefined || existsSync(join(data, 'chroma')))
}
