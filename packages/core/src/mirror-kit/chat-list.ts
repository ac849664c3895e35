import { z } from 'zod'
import { ChatFilter, type ChatRow, type Journals, type Mirror, type Searchable } from '../mirror/index.ts'
import type { Usage } from '../schema/values.ts'
import { confirmChats } from './confirm.ts'

export const ChatQuery = z.strictObject({
  ...ChatFilter.shape,
  agent: z.string().optional(),
  archived: z.boolean().default(false),
  limit: z.int().min(1).max(10_000).default(100),
  /** The `next` of the page before. */
  before: z
    .string()
    .regex(/^-?[\d.]+ /)
    .transform((next) => ({ updated: parseFloat(next), id: next.slice(next.indexOf(' ') + 1) }))
    .optional(),
})
export type ChatQuery = z.input<typeof ChatQuery>
export type ParsedChatQuery = z.output<typeof ChatQuery>

/** A usage row has no time, so there is no `since` or `until`. */
export const UsageQuery = z.strictObject(ChatFilter.shape).omit({ since: true, until: true })
export type UsageQuery = z.input<typeof UsageQuery>

export interface ListedChat extends ChatRow {
  id: string
  /** The time of its last item, or 0. */
  updated: number
}

export interface ChatPage {
  chats: ListedChat[]
  next?: string
}

/** A mirror with keyword search and tables. */
export interface KeywordMirror extends Mirror, Searchable {
  /** Newest first. */
  chats(query?: ChatQuery): Promise<ChatPage>
  /** An item's text, and for a tool its name and input too. */
  text(chat: string, item: number): Promise<string | undefined>
  /** What the chats that pass the filter have used in all, archived ones too. */
  usage(query?: UsageQuery): Promise<Required<Usage>>
}

/** A page from the rows of a query that asked for one more than `limit`, checked against the journals. */
export async function chatPage(
  journals: Journals | undefined,
  rows: (ListedChat & { cursor: string })[],
  { limit, ...filter }: ChatFilter & { limit: number },
): Promise<ChatPage> {
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return {
    chats: await confirmChats(journals, rows.slice(0, limit), filter),
    next: last && `${last.updated} ${last.id}`,
  }
}
