import type { ChatEntry } from '../../schema/events.ts'

/**
 * Where the part of a turn that its latest session runs begins: at the message that asks the model to go on, or at
 * the `continue` line if there is none. All before that is history to the session. `entries` are oldest first.
 */
export function continuedAt(entries: ChatEntry[], turn: number): number | undefined {
  const index = entries.findLastIndex(({ type }) => type === 'continue')
  const [before, line] = [entries[index - 1], entries[index]]
  if (!line || line.seq < turn) return undefined
  const asksToGoOn = before?.type === 'user' && before.kind === 'context' && before.seq === line.seq - 1
  return asksToGoOn ? before.seq : line.seq
}
