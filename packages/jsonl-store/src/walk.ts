import type { FileHandle } from 'node:fs/promises'
import type { Damage, Entry } from '@inkfirst/core/log'
import { blocksForward, FIRST_WALK_READ } from './blocks.ts'
import type { LineEnd } from './cursor.ts'
import { passingOver } from './pass-over.ts'
import { isSpan, splitBlock, withoutCopies } from './spans.ts'
import { piecesBackward } from './seek.ts'

export type Found = Entry | Damage

/** What lies between a line and an offset, oldest first, with the last intact line so far. */
export async function* walkForward(
  file: FileHandle,
  last: LineEnd,
  end: number,
  unwanted?: string,
): AsyncGenerator<{ found: Found[]; last: LineEnd }> {
  const passOver = unwanted === undefined ? undefined : passingOver(unwanted)
  let skipped = 0
  for await (const block of blocksForward(file, last.end, end, FIRST_WALK_READ)) {
    const found: Found[] = []
    for (const piece of withoutCopies(splitBlock(block, passOver), last.seq)) {
      if (!isSpan(piece)) {
        skipped += piece
        continue
      }
      found.push(...damageBetween(last.seq, piece.entries[0]!.seq, skipped))
      for (const entry of piece.entries) found.push(entry)
      last = piece
      skipped = 0
    }
    yield { found, last }
  }
  yield { found: damageBetween(last.seq, last.seq + 1, skipped), last }
}

/** What lies before an offset, newest first. */
export async function* walkBackward(file: FileHandle, end: number): AsyncGenerator<Found[]> {
  let next: number | undefined
  let skipped = 0
  for await (const pieces of piecesBackward(file, end)) {
    const found: Found[] = []
    for (const piece of pieces.reverse()) {
      if (!isSpan(piece)) {
        skipped += piece
        continue
      }
      // A long stretch that was repeated has been read already, from its copy.
      const fresh = piece.entries.filter(({ seq }) => seq < (next ?? Infinity))
      if (fresh.length === 0) continue
      found.push(...damageBetween(fresh.at(-1)!.seq, next ?? piece.seq + 1, skipped))
      next = fresh[0]!.seq
      skipped = 0
      for (const entry of fresh.reverse()) found.push(entry)
    }
    yield found
  }
  yield damageBetween(0, next ?? 1, skipped)
}

function damageBetween(before: number, after: number, bytes: number): Damage[] {
  const missing = after - before - 1
  return missing > 0 || bytes > 0 ? [{ type: 'damage', seq: before + 0.5, missing, bytes }] : []
}
