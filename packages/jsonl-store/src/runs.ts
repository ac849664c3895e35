import type { Entry } from '@inkfirst/core/log'
import { type Block, NEWLINE } from './blocks.ts'
import type { LineEnd } from './cursor.ts'
import { claimedCrc, decodeLine } from './line.ts'

/** Intact lines with no gap between them, and the end of the last. */
export interface Run extends LineEnd {
  entries: Entry[]
}

/** A run, or a count of unreadable bytes. */
export type Piece = Run | number

/** An event may hold objects that start like a line. Only so many are tried, which keeps salvage linear. */
const MOST_STARTS_TRIED = 8
const LINE_EDGES = /\{"type":"(?:[^"\\]|\\.){1,1000}","seq":\d|,"crc":"[\da-f]{8}"\}/g
/** Blank lines, a carriage return and a byte order mark are how editors save a file, not damage. */
const HARMLESS = /^(?:\xef\xbb\xbf)?[ \t\r]*$/

export function splitBlock({ bytes, offset }: Block): Piece[] {
  const pieces: Piece[] = []
  let run: Run | undefined

  const take = (start: number, end: number, junk = ''): boolean => {
    const entry = decodeLine(bytes, start, end)
    if (!entry) return false
    skip(junk)
    if (run?.seq !== entry.seq - 1) pieces.push((run = { entries: [], seq: 0, end: 0, crc: 0 }))
    run.entries.push(entry)
    run.seq = entry.seq
    run.end = offset + end
    return true
  }
  const skip = (junk: string): void => {
    if (junk === '' || HARMLESS.test(junk)) return
    pieces.push(junk.length)
    run = undefined
  }

  /** Finds the intact lines inside a damaged one: glued to NULs, to a fragment or to each other. */
  const salvage = (start: number, end: number): void => {
    const text = bytes.toString('latin1', start, end)
    let done = 0
    let starts: number[] = []
    for (const { 0: edge, index } of text.matchAll(LINE_EDGES)) {
      if (edge[0] === '{') {
        starts.splice(MOST_STARTS_TRIED / 2, starts.length < MOST_STARTS_TRIED ? 0 : 1)
        starts.push(index)
      } else if (starts.some((from) => take(start + from, start + index + edge.length, text.slice(done, from)))) {
        done = index + edge.length
        starts = []
      } else if (text[index + edge.length] === '{') starts = []
    }
    skip(text.slice(done))
  }

  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start)
    if (end < 0) end = bytes.length
    if (!take(start, end)) salvage(start, end)
  }
  for (const piece of pieces) if (isRun(piece)) piece.crc = claimedCrc(bytes, piece.end - offset)
  return pieces
}

export function isRun(piece: Piece): piece is Run {
  return typeof piece !== 'number'
}
