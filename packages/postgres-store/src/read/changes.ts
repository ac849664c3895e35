import type { Changes, LogChange } from '@inkfirst/core/log'
import type { Database } from '../kit/database.ts'

/** What `changes_since` returns. */
export interface StoredChanges {
  next: string
  /** Missing if the database can't tell. It then gives its time. */
  changes?: [id: string, level: number][]
  clock?: number
}

const [MINOR, WHOLE, NO_LONGER_KNOWN] = [0, 2, 3]

export async function changesSince(database: Database, since: string | undefined): Promise<Changes> {
  const place = /^[\w.-]+\/\d+:\d+:[\d,]*$/.test(since ?? '') ? since : undefined
  const { next, changes } = await database.call<StoredChanges>('changes_since', [place, null, null], { isRead: true })
  return changes ? { ids: changes.map(([id]) => id), next } : { next }
}

/** What a watcher is told. Undefined stands for changes that may have been missed. */
export function toLogChanges({ changes }: StoredChanges): (LogChange | undefined)[] {
  if (!changes || changes.some(([, level]) => level === NO_LONGER_KNOWN)) return [undefined]
  return changes.map(([id, level]) => ({ id, isWhole: level === WHOLE, ...(level === MINOR && { isMinor: true }) }))
}
