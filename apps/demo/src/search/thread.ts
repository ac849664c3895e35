import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { type ChangeListener, errorInfo, InkfirstError, type SearchQuery } from '@inkfirst/core'
import type { Lag } from '@inkfirst/mirror-feed'
import { wrap } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { warn } from '../terminal.ts'
import type { SearchOptions } from './choice.ts'
import type { Found, Search } from './search.ts'

export interface SearchThread extends ChangeListener {
  search: (query: SearchQuery) => Promise<Found>
  lag(): Promise<Record<string, Lag>>
  rebuild(): Promise<void>
  close(): Promise<void>
}

/** Runs the mirrors and their feed on a thread of their own, so that no rebuild or query holds up a delta. */
export function searchThread(options: SearchOptions): SearchThread {
  const worker = new Worker(new URL('worker.js', import.meta.url), { workerData: options })
  const search = wrap<Search>(nodeEndpoint(worker))
  const waiting = new Set<(error: unknown) => void>()
  let failure: InkfirstError | undefined
  void once(worker, 'error').then(([error]) => {
    failure = new InkfirstError(
      'mirror_failed',
      `Search has stopped, until the next start: ${errorInfo(error).message}`,
    )
    warn(failure.message)
    for (const reject of waiting) reject(failure)
  })

  /** A call to a thread that has died would wait for ever. */
  const call = <T>(act: () => Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure)
      waiting.add(reject)
      const fail = (cause: unknown): void => reject(new InkfirstError('mirror_failed', errorInfo(cause).message))
      void act()
        .then(resolve, fail)
        .finally(() => waiting.delete(reject))
    })

  return {
    changed: (chat, released) => call(() => search.changed(chat, released)).catch(() => {}),
    search: (query) => call(() => search.search(query)),
    lag: () => call(() => search.lag()),
    rebuild: () => call(() => search.rebuild()),
    async close() {
      await call(() => search.close()).catch(() => {})
      await worker.terminate()
    },
  }
}
