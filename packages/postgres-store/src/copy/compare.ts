import { type Bytes, startingWith } from './side.ts'

export type Comparison =
  | { is: 'same' | 'ahead' | 'differs' }
  /** The target has the source's first `size` bytes, and lacks the `rest`. */
  | { is: 'behind'; size: number; rest: Bytes }

/** How the target stands to the source. It reads neither further than it must. */
export async function compare(target: Bytes, source: AsyncIterator<Buffer>): Promise<Comparison> {
  let size = 0
  let unmatched: Buffer | undefined
  const next = async (): Promise<Buffer | undefined> =>
    unmatched?.length ? unmatched : (unmatched = (await source.next()).value as Buffer | undefined)
  for await (let part of target) {
    while (part.length > 0) {
      const other = await next()
      if (!other) return { is: 'ahead' }
      const length = Math.min(part.length, other.length)
      if (part.compare(other, 0, length, 0, length) !== 0) return { is: 'differs' }
      size += length
      part = part.subarray(length)
      unmatched = other.subarray(length)
    }
  }
  const rest = await next()
  return rest ? { is: 'behind', size, rest: startingWith(rest, source) } : { is: 'same' }
}
