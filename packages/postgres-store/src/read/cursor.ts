import type { Cursor } from '@inkfirst/core/log'
import { staleCursor } from '@inkfirst/jsonl-store/lines'

/** A line, and the epoch that wrote it. An epoch writes each `seq` once, so a line that was lost and written anew differs. */
export interface Place {
  seq: number
  epoch: number
}

export function formatCursor(epoch: number | string, seq: number): Cursor {
  return `${epoch}.${seq}`
}

export function parseCursor(cursor: Cursor): Place {
  const [, epoch, seq] = /^(\d{1,15})\.([1-9]\d{0,14})$/.exec(cursor) ?? []
  if (seq === undefined) throw staleCursor()
  return { seq: Number(seq), epoch: Number(epoch) }
}
