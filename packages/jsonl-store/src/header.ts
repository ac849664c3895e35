import { randomBytes } from 'node:crypto'
import type { FileHandle } from 'node:fs/promises'
import { blocksForward, readAt } from './blocks.ts'
import { StoreError } from './errors.ts'
import { encodeLine, type Line } from './line.ts'
import { isRun, splitBlock } from './runs.ts'

export const FORMAT = 1
/** A file with no intact line this near its start is not a log. */
const SEARCHED_BYTES = 1024 * 1024
const HEADER_START = '{"type":"header","seq":1,"format":'
const LONGEST_HEADER = 128

export interface Header {
  format: number
  id: string
}

export function newHeader(): Line<Header & { type: 'header' }> {
  return encodeLine({ type: 'header', seq: 1, format: FORMAT, id: randomBytes(8).toString('hex') })
}

/** Undefined for a file that a crash left before its header was whole. */
export async function readHeader(file: FileHandle, path: string, size: number): Promise<Header | undefined> {
  for await (const block of blocksForward(file, 0, Math.min(size, SEARCHED_BYTES))) {
    const first = splitBlock(block).find(isRun)?.entries[0]
    if (!first) continue
    // A damaged header costs the file its id, and no entry.
    return first.type === 'header' ? (first as typeof first & Header) : { format: FORMAT, id: 'headless' }
  }
  const written = (await readAt(file, 0, LONGEST_HEADER)).toString('latin1').split('\0')[0]!
  if (size < LONGEST_HEADER && HEADER_START.startsWith(written.slice(0, HEADER_START.length))) return undefined
  throw new StoreError('not_a_journal', `${path} is not a journal: it has no header and no line with a checksum`)
}
