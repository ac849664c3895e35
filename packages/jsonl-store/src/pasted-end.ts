import type { FileHandle } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { readAt } from './blocks.ts'
import type { LineEnd } from './cursor.ts'
import { FILE_START } from './seek.ts'
import { type Found, walkBackward, walkForward } from './walk.ts'

const SAMPLE_BYTES = 2048
const SEQ_OF_A_LINE = /\n\{"type":"[^"]*","seq":(\d+)/

/**
 * The line to append after. That is the file's last, unless old lines were pasted at its end, as by `cat backup >> log`.
 * Numbering on from those would make each new line look like a copy, which readers skip.
 */
export async function lineBeforePaste(file: FileHandle, last: LineEnd): Promise<LineEnd> {
  if (await seemsInOrder(file, last)) return last
  const lastEntry = await entryOf(file, last)
  let [highest, isCopy] = [FILE_START, false]
  for await (const { found, last: soFar } of walkForward(file, FILE_START, last.end)) {
    isCopy ||= found.some((one) => one.seq === last.seq && isDeepStrictEqual(one, lastEntry))
    highest = soFar
  }
  return isCopy ? highest : last
}

/** Samples the file at doubling distances from its end. The first that lands before a paste has a higher `seq` than the one after it. */
async function seemsInOrder(file: FileHandle, last: LineEnd): Promise<boolean> {
  const offsets: number[] = []
  for (let distance = SAMPLE_BYTES; distance < last.end; distance *= 2) offsets.push(last.end - distance)
  const samples = await Promise.all(offsets.map((offset) => readAt(file, offset, SAMPLE_BYTES)))
  const seqs = samples.flatMap((bytes) => SEQ_OF_A_LINE.exec(bytes.toString('latin1'))?.[1] ?? []).map(Number)
  return seqs.every((seq, i) => seq <= (seqs[i - 1] ?? last.seq))
}

async function entryOf(file: FileHandle, line: LineEnd): Promise<Found | undefined> {
  for await (const [entry] of walkBackward(file, line.end)) if (entry) return entry
  return undefined
}
