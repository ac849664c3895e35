import type { MirrorProgress } from '@inkfirst/core'
import type { Database } from '@inkfirst/postgres-store/kit'
import { storable } from './text.ts'

const CURSORS_AT_ONCE = 20_000

interface Row {
  id: string
  position: string | null
  cursors: [chat: string, cursor: string][] | null
  waiting: number | null
}

export async function readProgress(db: Database, chats: string[]): Promise<MirrorProgress> {
  const [row] = await db.query<Row>(
    `select id::text, position,
      (select json_agg(json_build_array(id, cursor)) from ${db.schema}.chats where id = any ($1)) as cursors,
      (select key from ${db.schema}.pieces where words is null order by key limit 1) as waiting
    from ${db.schema}.feed`,
    [chats.map(storable)],
    { isRead: true },
  )
  const { id, position, cursors, waiting } = row!
  return { id, position: position ?? undefined, cursors: new Map(cursors), hasDeferredWork: waiting !== null }
}

export async function savePosition(db: Database, id: string, position: string | undefined): Promise<void> {
  await db.query(`update ${db.schema}.feed set position = $2 where id::text = $1`, [id, position])
}

export async function readCursors(db: Database): Promise<Map<string, string>> {
  const cursors = new Map<string, string>()
  for (let from = ''; ;) {
    const page = await db.query<{ id: string; cursor: string }>(
      `select id, cursor from ${db.schema}.chats where id >= $1 order by id limit ${CURSORS_AT_ONCE}`,
      [from],
      { isRead: true },
    )
    for (const { id, cursor } of page) cursors.set(id, cursor)
    if (page.length < CURSORS_AT_ONCE) return cursors
    from = page.at(-1)!.id
  }
}
