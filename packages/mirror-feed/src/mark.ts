import type { Entry, LineRef, LogReader } from '@inkfirst/core'
import type { Projection } from './projection.ts'

/** How far a mirror has a chat. */
export interface Mark extends LineRef {
  /**
   * Names the last message up to that line. A cursor identifies only its own line, and two copies of a journal that have
   * diverged can have an identical line in the same place, such as the end of a turn.
   */
  message?: string
}

/** What a mirror stores as its cursor. It includes the projection's version, so a new version rebuilds the mirror. */
export function formatMark({ version }: Projection, { seq, cursor, message }: Mark): string {
  return `${version} ${seq}${message ? `:${message}` : ''} ${cursor}`
}

export function parseMark({ version }: Projection, mark: string | undefined): Mark | undefined {
  const [, found, seq, message, cursor] = /^(\S+) (\d+)(?::(\S+))? (.+)$/.exec(mark ?? '') ?? []
  return found === version ? { seq: Number(seq), cursor: cursor!, message } : undefined
}

export function messageIn(entry: Entry): string | undefined {
  if (!('uuid' in entry) || typeof entry.uuid !== 'string') return undefined
  return encodeURIComponent(entry.uuid.slice(-40).toWellFormed()) || undefined
}

/** Whether the log's last message before the mark differs from the one that the mark names. */
export async function hasDiverged(reader: LogReader, { seq, message }: Mark): Promise<boolean> {
  if (!message) return false
  for await (const entries of reader.before(seq + 0.5)) {
    const last = entries.find(messageIn)
    if (last) return messageIn(last) !== message
  }
  return true
}

/** Whether the log still has the mark's line and message. False if the log is gone or can't be read. */
export async function isInLog(reader: LogReader, mark: Mark | undefined): Promise<boolean> {
  if (!mark) return false
  try {
    // This reads nothing, but throws if the line is gone.
    for await (const _ of reader.after(mark.cursor, mark.cursor));
    return !(await hasDiverged(reader, mark))
  } catch {
    return false
  }
}
