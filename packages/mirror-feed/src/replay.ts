import { hasCode, type LineRef, type LogReader, type Rows } from '@inkfirst/core'
import { PendingRows } from './pending-rows.ts'
import type { Projection } from './projection.ts'

/** What a mirror stores for a chat: a line of its log, and the projection that read it. */
export function formatMark({ version }: Projection, { seq, cursor }: LineRef): string {
  return `${version} ${seq} ${cursor}`
}

export function parseMark({ version }: Projection, mark: string | undefined): LineRef | undefined {
  const [, found, seq, cursor] = /^(\S+) (\d+) (.+)$/.exec(mark ?? '') ?? []
  return found === version ? { seq: Number(seq), cursor: cursor! } : undefined
}

/** A log's last line. Undefined if there is no such log, or its file is no journal. */
export function lastLine(reader: LogReader, sync = false): Promise<LineRef | undefined> {
  return reader.last({ sync }).catch((error: unknown) => {
    if (hasCode(error, 'not_found', 'not_a_journal', 'invalid_id')) return undefined
    throw error
  })
}

/** The rows between two lines, in batches. Throws `stale_cursor` if either is gone. */
export async function* replay(
  projection: Projection,
  reader: LogReader,
  after: LineRef | undefined,
  through: LineRef,
): AsyncGenerator<{ rows: Rows; line: LineRef }> {
  const project = await projection.start(reader, after)
  let pending = new PendingRows()
  for await (const { entries, cursor } of reader.after(after?.cursor, through.cursor, projection)) {
    for (const entry of entries) {
      const rows = project(entry)
      if (rows) pending.add(rows)
    }
    if (!pending.isFull || cursor === through.cursor) continue
    yield { rows: pending.rows, line: { seq: Math.floor(entries.at(-1)!.seq), cursor } }
    pending = new PendingRows()
  }
  yield { rows: pending.rows, line: through }
}
