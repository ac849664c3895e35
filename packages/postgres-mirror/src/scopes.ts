import { createHash } from 'node:crypto'
import type { ChatFilter, ChatRow } from '@inkfirst/core'
import type { Database } from '@inkfirst/postgres-store/kit'
import { storable } from './text.ts'

/** A filter that lets more chats pass is no quicker a way in than the index of words. */
const MOST_CHATS = 2000

export interface Scope {
  scope: string
  isProject: boolean
}

const hash = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)

/** Of a chat, or of a filter. A chat passes a filter if it has all the filter's scopes. */
export function scopesOf({ project, metadata = {} }: Partial<Pick<ChatRow, 'project' | 'metadata'>>): Scope[] {
  const fields = Object.entries(metadata).filter(([, value]) => typeof value !== 'object')
  return [
    ...(typeof project === 'string' ? [{ scope: hash(project), isProject: true }] : []),
    ...fields.map((field) => ({ scope: hash(...field), isProject: false })),
  ]
}

/** The chats of the filter's rarest scope, among which are all that pass it. Undefined if they are too many. */
export async function fewChats(db: Database, filter: ChatFilter): Promise<string[] | undefined> {
  if (filter.chat !== undefined) return [storable(filter.chat)]
  const scopes = scopesOf(filter).map(({ scope }) => scope)
  if (scopes.length === 0) return undefined
  // Asked for as a range, in the order of the index, so that no estimate makes the planner read the whole table.
  const [rarest] = await db.query<{ chats: string[] }>(
    `select chats from unnest($1::text[]) as wanted, lateral (
      select array(select chat from ${db.schema}.scopes where scope between wanted and wanted order by scope, chat limit $2) as chats
      offset 0
    ) found order by cardinality(chats) limit 1`,
    [scopes, MOST_CHATS + 1],
    { isRead: true },
  )
  return rarest!.chats.length > MOST_CHATS ? undefined : rarest!.chats
}
