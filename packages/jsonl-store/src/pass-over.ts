import { NEWLINE } from './blocks.ts'
import { decodeLine } from './line.ts'

/** Moves a span past the lines at `start` that needn't be read, and returns where the next to read begins. */
export type PassOver = (bytes: Buffer, start: number, span: { seq: number }) => number

const ZERO = 0x30

/**
 * A line of this type is passed over if the next is of it too, and the numbers of both follow on. Then no other line can
 * be hidden in it, damaged or not. The last of a stretch is read in full, so a span still ends in a checked line.
 */
export function passingOver(type: string): PassOver {
  const opening = Buffer.from(`{"type":${JSON.stringify(type)},"seq":`)
  const seqAt = (bytes: Buffer, start: number): number => {
    for (let i = 0; i < opening.length; i++) if (bytes[start + i] !== opening[i]) return -1
    let seq = 0
    for (let i = start + opening.length, digit; (digit = bytes[i]! - ZERO) >= 0 && digit <= 9; i++)
      seq = seq * 10 + digit
    return seq
  }
  return (bytes, start, span) => {
    if (seqAt(bytes, start) !== span.seq + 1) return start
    let [last, seq] = [start, span.seq + 1]
    for (let next; (next = bytes.indexOf(NEWLINE, last) + 1) > 0 && seqAt(bytes, next) === seq + 1; seq++) last = next
    // If the last is damaged, the span can't end there, and the stretch is read after all.
    const end = bytes.indexOf(NEWLINE, last)
    if (last === start || end < 0 || !decodeLine(bytes, last, end)) return start
    span.seq = seq - 1
    return last
  }
}
