import type { Collections } from './collections.ts'

// The feed's position is a record beside those of the chats. It names its collection of chunks, so it counts only for that one.
export const POSITION_ID = 'position'

interface PositionRecord extends Record<string, string> {
  savedFor: string
  position: string
}

export async function readPosition(db: Collections): Promise<string | undefined> {
  const { metadatas } = await db.timed(db.chats.get<PositionRecord>({ ids: [POSITION_ID], include: ['metadatas'] }))
  const [record] = metadatas
  return (record?.savedFor === db.chunks.id && record.position) || undefined
}

export function writePosition(db: Collections, position = ''): Promise<void> {
  return db.timed(
    db.chats.upsert({ ids: [POSITION_ID], embeddings: [[0]], metadatas: [{ savedFor: db.chunks.id, position }] }),
  )
}
