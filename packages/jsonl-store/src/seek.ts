import type { FileHandle } from 'node:fs/promises'
import { blocksBackward, blocksForward, NEWLINE } from './blocks.ts'
import type { LineEnd } from './cursor.ts'
import { isRun, splitBlock } from './runs.ts'

export const FILE_START: LineEnd = { seq: 0, end: 0, crc: 0 }
const NEAR_ENOUGH = 16 * 1024

/** The last intact line that ends at or before an offset. */
export async function lineBefore(file: FileHandle, offset: number): Promise<LineEnd> {
  for await (const block of blocksBackward(file, offset)) {
    const run = splitBlock(block).findLast(isRun)
    if (run) return run
  }
  return FILE_START
}

/** Two lines close to each other: one at or before a `seq`, and one after it unless the log ends first. */
export async function bracket(file: FileHandle, size: number, seq: number): Promise<{ low: LineEnd; high?: LineEnd }> {
  let high = await lineBefore(file, size)
  if (high.seq <= seq) return { low: high }
  let low = FILE_START
  for (let limit = high.end; limit - low.end > NEAR_ENOUGH;) {
    const middle = Math.floor((low.end + limit) / 2)
    const line = await lineAfter(file, middle, limit)
    if (line && line.seq <= seq) low = line
    else [high, limit] = [line ?? high, middle]
  }
  return { low, high }
}

async function lineAfter(file: FileHandle, start: number, end: number): Promise<LineEnd | undefined> {
  for await (const { bytes, offset } of blocksForward(file, start, end)) {
    const partial = offset === start ? bytes.indexOf(NEWLINE) + 1 || bytes.length : 0
    const run = splitBlock({ bytes: bytes.subarray(partial), offset: offset + partial }).find(isRun)
    if (run) return run
  }
  return undefined
}
