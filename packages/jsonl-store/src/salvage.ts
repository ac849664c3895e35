import { claimedCrc, CRC_FIELD, CRC_START } from './line.ts'

const QUOTE = 0x22
const BACKSLASH = 0x5c
const OPENING_BRACE = 0x7b
const CLOSING_BRACE = 0x7d

/**
 * Where lines may lie inside a damaged stretch: glued to NULs, to a fragment or to each other.
 * No line holds a second checksum field, so each search stops at the one before, and the whole is linear.
 */
export function* lineCandidates(bytes: Buffer): Generator<[start: number, end: number]> {
  let floor = 0
  for (let field = bytes.indexOf(CRC_START); field >= 0; field = bytes.indexOf(CRC_START, field + 1)) {
    const end = field + CRC_FIELD
    if (claimedCrc(bytes, end) < 0) continue
    const start = objectStart(bytes, floor, field)
    if (start >= 0) yield [start, end]
    floor = end
  }
}

/** Walks back from a field to the brace that opens its object, or -1. */
function objectStart(bytes: Buffer, floor: number, field: number): number {
  let depth = 1
  let inString = false
  for (let i = field - 1; i >= floor; i--) {
    const byte = bytes[i]
    if (inString) inString = byte !== QUOTE || bytes[i - 1] === BACKSLASH
    else if (byte === QUOTE) inString = true
    else if (byte === CLOSING_BRACE) depth++
    else if (byte === OPENING_BRACE && --depth === 0) return i
  }
  return -1
}
