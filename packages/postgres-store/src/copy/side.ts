import type { Store, StoredLog } from '@inkfirst/core/log'

export type Bytes = AsyncIterable<Buffer>

/** The folder or the database, as the source or the target of a copy. */
export interface Side {
  readonly store: Store
  /** All that is stored of a log. Throws `not_found`. */
  read(id: string): Bytes
  /** The log through its last line that is intact and durable. */
  readDurable(id: string): Bytes
  /** Throws `already_exists`, or `not_found` for an id that was removed here. */
  create(log: StoredLog, bytes: Bytes): Promise<void>
  /** Adds to a log that still has `size` bytes, and that has no writer. */
  append(log: StoredLog, size: number, bytes: Bytes): Promise<void>
  /** Records that a log was removed, unless this side has it. Says whether it did. */
  remember(id: string): Promise<boolean>
}

/** Puts back a value that was taken from the front. */
export async function* startingWith<T>(first: T, rest: AsyncIterator<T>): AsyncGenerator<T> {
  yield first
  yield* { [Symbol.asyncIterator]: () => rest }
}
