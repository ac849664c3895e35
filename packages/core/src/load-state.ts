import { checkpointOf, weigh } from './checkpoint.ts'
import { checked, type ChatEntry } from './events.ts'
import { fold } from './fold.ts'
import type { Cursor, LineRef, LogReader, Position } from './log/index.ts'
import { type ChatState, initialState } from './state.ts'

/** With no checkpoint this near the end, the segment is read a second time instead of being held. */
const MOST_HELD_BYTES = 2 * 1024 * 1024

/** A chat's state at a line, by default its last: reads back to the last good checkpoint, and folds from there. */
export async function loadState(reader: LogReader, at?: LineRef): Promise<Position<ChatState>> {
  const { seq, cursor } = at ?? (await reader.last())
  const segment: ChatEntry[] = []
  let start = initialState
  let held = 0
  search: for await (const entries of reader.before(seq + 0.5)) {
    for (const entry of entries) {
      if (entry.type === 'segment_sealed') start = checkpointOf(checked(entry)) ?? initialState
      if (start !== initialState) break search
      if (held > MOST_HELD_BYTES) continue
      segment.push(checked(entry))
      held += weigh(segment.at(-1)!)
    }
  }
  const state = held <= MOST_HELD_BYTES ? segment.reduceRight(fold, start) : await replay(reader, start, cursor)
  return { state, cursor }
}

async function replay(reader: LogReader, state: ChatState, through: Cursor): Promise<ChatState> {
  for await (const { entries } of reader.after(state.seq, through)) state = entries.map(checked).reduce(fold, state)
  return state
}
