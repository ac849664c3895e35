import { createHash } from 'node:crypto'

/** A key as the index stores it: a `bigint`, so that the index holds no text. */
export function hashOf(key: string): string {
  return createHash('sha256').update(key).digest().readBigInt64BE().toString()
}
