import type { MirrorBatch } from '@inkfirst/core'
import type { MirrorFile } from './mirror-file.ts'
import { applyBatch } from './write.ts'

interface GroupCommit {
  apply: (chat: string, batch: MirrorBatch) => Promise<void>
  /** Commits now, so that no later write overtakes a waiting batch. */
  flush: () => void
}

/** Writes batches that arrive in one tick in one transaction, because each commit adds a segment that the index must later merge. */
export function groupCommit(file: MirrorFile): GroupCommit {
  const waiting: { chat: string; batch: MirrorBatch; resolve: () => void; reject: (error: unknown) => void }[] = []

  function commit(group: typeof waiting): void {
    let hasLock = false
    try {
      file.use((db) =>
        db.write(() => {
          hasLock = true
          for (const { chat, batch } of group) applyBatch(db, chat, batch)
        }),
      )
      for (const { resolve } of group) resolve()
    } catch (error) {
      // Retry them one by one, so that a bad batch doesn't fail the others.
      if (hasLock && group.length > 1) for (const one of group) commit([one])
      else for (const { reject } of group) reject(error)
    }
  }

  function flush(): void {
    if (waiting.length > 0) commit(waiting.splice(0))
  }

  return {
    flush,
    apply: (chat, batch) =>
      new Promise((resolve, reject) => {
        if (waiting.push({ chat, batch, resolve, reject }) === 1) setImmediate(flush)
      }),
  }
}
