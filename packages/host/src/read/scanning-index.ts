import type { IndexedLog, IndexEntry, LogIndex, Store, StoredLog } from '@inkfirst/core'

/** Stands in for the index of a store that has none. Each query lists the store, and describes the logs that changed. */
export function scanningIndex(store: Store, describe: (log: StoredLog) => Promise<IndexEntry>): LogIndex {
  let rows = new Map<string, StoredLog & IndexEntry>()
  return {
    async *find(keys, before) {
      const found: typeof rows = new Map()
      for (const log of await store.list()) {
        const row = rows.get(log.id)
        const isCurrent = row?.size === log.size && row.modified === log.modified && !row.isProvisional
        found.set(log.id, isCurrent ? row : { ...log, ...(await describe(log)) })
      }
      rows = found
      const matching = [...found.values()].filter((row) => keys.every((key) => row.keys.includes(key)))
      yield* matching.filter((row) => !before || newestFirst(before, row) < 0).sort(newestFirst)
    },
    stat: (id) => rows.get(id),
    close: async () => {},
  }
}

export function newestFirst(a: IndexedLog, b: IndexedLog): number {
  return b.time - a.time || (a.id < b.id ? 1 : a.id > b.id ? -1 : 0)
}
