import { ChatFilter, type ChatRow, type Fields, parseInput } from '@inkfirst/core'
import { z } from 'zod'
import { clause, conditions, values } from './conditions.ts'
import type { Connection } from './connection.ts'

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
  const { agent, archived, limit, before, ...filter } = parseInput(ChatQuery, query, 'query')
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
