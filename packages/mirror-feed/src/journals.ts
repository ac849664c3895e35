import { hasCode, type Journals, type Store } from '@inkfirst/core'
import { currentItems } from './current-items.ts'
import { isInLog, parseMark } from './mark.ts'
import type { Projection } from './projection.ts'

/** What a mirror may read. A journal that can't be read is reported when it is copied, and must not fail a search of other chats. */
export function journalsOf(store: Store, projection: Projection, rescan: () => void): Journals {
  const endsAt = async (chat: string, cursor: string): Promise<boolean> =>
    (await store.read(chat).last()).cursor === parseMark(projection, cursor)?.cursor
  return {
    isCurrent: (chat, cursor) => endsAt(chat, cursor).catch(() => false),
    has: (chat, cursor) => isInLog(store.read(chat), parseMark(projection, cursor)),
    read: (chat, filter, ids) =>
      currentItems(projection, store.read(chat), filter, ids).catch((error: unknown) => {
        // If the whole store is down, "nothing was found" would be untrue.
        if (hasCode(error, 'unavailable')) throw error
        return undefined
      }),
    rescan,
  }
}
