import type { Fields } from '@inkfirst/core'

export interface StoredItem {
  key: number
  kind: string
  name: string | null
  input: string | null
  text: string
}

/** All that a search can find in an item. */
export function searchedText({ name, input, text }: Omit<StoredItem, 'key' | 'kind'>): string {
  return name === null ? text : [...searchedParts(name, JSON.parse(input ?? '{}') as Fields, text)].join('\n')
}

/** The same, one string at a time. */
export function searchedParts(name: string | null, input: Fields | undefined, text: string): Generator<string> {
  return stringsIn(name === null ? text : [name, input ?? {}, text])
}

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value !== 'object') yield `${value as string}`
  else for (const inner of Array.isArray(value) ? value : Object.values(value ?? {})) yield* stringsIn(inner)
}
