import type { ChatRow, Fields, Hit } from '@inkfirst/core'
import { ChatFilter, parse, SearchQuery } from '@inkfirst/core/internal'
import { z } from 'zod'
import type { Connection } from './connection.ts'
import { snippetOf } from './snippet.ts'
import { matchAll, termsOf } from './words.ts'
import { searchedText, type StoredItem } from './write.ts'

/** Each filter's SQL, with its values kept apart from it. */
function conditions(
  { chat, project, since, until, metadata = {} }: ChatFilter,
  time: string,
): [string, ...unknown[]][] {
  const simple = { 'chats.id = ?': chat, 'chats.project = ?': project, [`${time} >= ?`]: since, [`${time} < ?`]: until }
  const fields = `NOT EXISTS (SELECT 1 FROM json_each(?) AS wanted WHERE NOT EXISTS (
    SELECT 1 FROM json_each(chats.metadata) AS has WHERE (has.key, has.type, has.atom) = (wanted.key, wanted.type, wanted.atom)
  ))`
  const all = { ...simple, [fields]: Object.keys(metadata).length ? JSON.stringify(metadata) : undefined }
  return Object.entries(all).filter(([, value]) => value !== undefined)
}

const clause = (all: [string, ...unknown[]][]): string => all.map(([sql]) => sql).join(' AND ')
const values = (all: [string, ...unknown[]][]): unknown[] => all.flatMap(([, ...given]) => given)

export function search(db: Connection, query: SearchQuery): Hit[] {
  const { text, limit, ...filter } = parse(SearchQuery, query, 'search')
  const terms = termsOf(text)
  if (terms.length === 0) return []
  const filters = conditions(filter, 'items.time')
  const where = [['words MATCH ?', matchAll(terms)] as [string, string], ...filters]
  const joins = filters.length
    ? 'CROSS JOIN items ON items.key = words.rowid CROSS JOIN chats ON chats.id = items.chat'
    : ''
  const best = `SELECT words.rowid AS key, bm25(words, 1, 0.3, 0.3) AS score FROM words ${joins} WHERE ${clause(where)} ORDER BY score, 1 DESC LIMIT ?`
  const sql = `SELECT chat, id, name, input, text FROM (${best}) AS best CROSS JOIN items USING (key) ORDER BY score, key DESC`
  const rows = db.sql<StoredItem & { chat: string; id: number }>(sql).all(values(where), limit)
  return rows.map((row) => ({ chat: row.chat, item: row.id, snippet: snippetOf(searchedText(row), terms) }))
}

export const ChatQuery = z.strictObject({
  ...ChatFilter.shape,
  agent: z.string().optional(),
  archived: z.boolean().default(false),
  limit: z.int().min(1).max(10_000).default(100),
  /** The `next` of the page before. */
  before: z
    .string()
    .regex(/^-?[\d.]+ /)
    .optional(),
})
export type ChatQuery = z.input<typeof ChatQuery>

export interface ListedChat extends ChatRow {
  id: string
  /** The time of its last item, or 0. */
  updated: number
}

export function listChats(db: Connection, query: ChatQuery): { chats: ListedChat[]; next?: string } {
  const { agent, archived, limit, before, ...filter } = parse(ChatQuery, query, 'query')
  const where = conditions(filter, 'chats.updated')
  where.push(['archived = ?', Number(archived)])
  if (agent !== undefined) where.push(['agent = ?', agent])
  if (before !== undefined)
    where.push(['(updated, id) < (?, ?)', parseFloat(before), before.slice(before.indexOf(' ') + 1)])
  const sql = `SELECT id, title, agent, project, metadata, updated FROM chats WHERE ${clause(where)} ORDER BY updated DESC, id DESC LIMIT ?`
  const rows = db.sql<Omit<ListedChat, 'metadata'> & { metadata: string }>(sql).all(values(where), limit + 1)
  const chats = rows.slice(0, limit).map((row) => ({ ...row, archived, metadata: JSON.parse(row.metadata) as Fields }))
  return { chats, next: rows.length > limit ? `${chats.at(-1)!.updated} ${chats.at(-1)!.id}` : undefined }
}
