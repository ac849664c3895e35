import type { MirrorProgress } from '@inkfirst/core'
import type { Connection } from './connection.ts'
import { hasPieceWork } from './pieces.ts'

/** `place` is part of the id, because a copy of the file is another mirror, and needs a feed of its own. */
export function readProgress(db: Connection, place: string, chats: string[]): MirrorProgress {
  const { id, position } = db.sql<{ id: string; position: string | null }>('SELECT id, position FROM feed').get()!
  const cursors = db.sql<[string, string]>('SELECT id, cursor FROM chats WHERE id IN (SELECT value FROM json_each(?))')
  return {
    id: id + place,
    position: position ?? undefined,
    cursors: new Map(cursors.raw().all(JSON.stringify(chats))),
    hasDeferredWork: hasPieceWork(db),
  }
}

export function savePosition(db: Connection, place: string, id: string, position: string | undefined): void {
  db.sql('UPDATE feed SET position = ? WHERE id || ? = ?').run(position, place, id)
}
