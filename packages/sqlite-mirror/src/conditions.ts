import type { ChatFilter } from '@inkfirst/core'

/** SQL, with its values kept apart from it. */
export type Condition = [string, ...unknown[]]

export function conditions({ chat, project, since, until, metadata = {} }: ChatFilter, time: string): Condition[] {
  const simple = { 'chats.id = ?': chat, 'chats.project = ?': project, [`${time} >= ?`]: since, [`${time} < ?`]: until }
  const fields = `NOT EXISTS (SELECT 1 FROM json_each(?) AS wanted WHERE NOT EXISTS (
    SELECT 1 FROM json_each(chats.metadata) AS has WHERE (has.key, has.type, has.atom) = (wanted.key, wanted.type, wanted.atom)
  ))`
  const all = { ...simple, [fields]: Object.keys(metadata).length ? JSON.stringify(metadata) : undefined }
  return Object.entries(all).filter(([, value]) => value !== undefined)
}

export const clause = (all: Condition[]): string => all.map(([sql]) => sql).join(' AND ')
export const values = (all: Condition[]): unknown[] => all.flatMap(([, ...given]) => given)
