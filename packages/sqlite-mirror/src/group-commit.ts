import type { MirrorBatch } from '@inkfirst/core'
import { type Deferred, deferred } from '@inkfirst/core/internal'
import type { MirrorFile } from './mirror-file.ts'
import { applyBatch } from './write.ts'

interface GroupCommit {
  apply: (chat: string, batch: MirrorBatch) => Promise<void>
  /** Commits now, so that no later write overtakes a waiting batch. */
  flush: () => void
}

/** Each commit writes a segment of the index, to be merged later. So batches that come together share one. */
export function groupCommit(file: MirrorFile): GroupCommit {
  const waiting: { chat: string; batch: MirrorBatch; done: Deferred<void> }[] = []

  function commit(group: typeof waiting): void {
    let hasLock = false
    try {
      file.use((db) =>
        db.write(() => {
          hasLock = true
          for (const { chat, batch } of group) applyBatch(db, chat, batch)
        }),
      )
      for (const { done } of group) done.resolve()
    } catch (error) {
      // One batch's fault is not the others'.
      if (hasLock && group.length > 1) for (const one of group) commit([one])
      else for (const { done } of group) done.reject(error)
    }
  }

  function flush(): void {
    if (waiting.length > 0) commit(waiting.splice(0))
  }

  return {
    flush,
    apply(chat, batch) {
      const done = deferred()
      if (waiting.push({ chat, batch, done }) === 1) setImmediate(flush)
      return done.promise
    },
  }
}
