import { createHash } from 'node:crypto'
import type { Where } from 'chromadb'

/** A hash that is stored in place of a value that is only tested for equality. It takes any JSON, and keeps 1, '1' and true apart. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22)
}

export function slices<T>(list: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(list.length / size) }, (_, n) => list.slice(n * size, (n + 1) * size))
}

/** Chroma refuses an `$and` of fewer than two. */
export function allOf(...conditions: (Where | false | undefined)[]): Where | undefined {
  const given = conditions.filter((condition) => !!condition)
  return given.length > 1 ? { $and: given } : given[0]
}
