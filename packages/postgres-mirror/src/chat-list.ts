import type { Fields } from '@inkfirst/core'
import type { ListedChat, ParsedChatQuery } from '@inkfirst/core/mirror-kit'
import type { Database } from '@inkfirst/postgres-store/kit'
import { fewChats } from './scopes.ts'
import { Statement } from './statement.ts'

type Row = ListedChat & { cursor: string }

/** One more than the limit, if there is one. */
export async function listChats(db: Database, query: ParsedChatQuery): Promise<Row[]> {
  const { agent, archived, limit, before, ...filter } = query
  const chats = await fewChats(db, filter)
  const sql = new Statement(db)
  const where = [...sql.filter(filter, 'updated'), ...sql.conditions({ 'archived =': archived, 'agent =': agent })]
  if (before) where.push(`(updated, id) < (${sql.value(before.updated)}, ${sql.value(before.id)})`)
  const rows = await sql.run<Omit<Row, 'metadata'> & { metadata: string }>(
    `select id, title, agent, project, archived, metadata::text, updated, cursor
    from ${chats ? sql.rowsOf('chats', 'id', chats) : `${db.schema}.chats`}
    where ${where.join(' and ')} order by updated desc, id desc limit ${sql.value(limit + 1)}`,
  )
  return rows.map((row) => ({ ...row, metadata: JSON.parse(row.metadata) as Fields }))
}
