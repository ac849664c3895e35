import type { ChangeListener, SearchQuery } from '@inkfirst/core'
import type { Lag } from '@inkfirst/mirror-feed'
import { localChroma } from '../chroma/index.ts'
import { warn } from '../terminal.ts'
import type { SearchOptions } from './choice.ts'
import { type SearchWorker, startWorker } from './search-worker.ts'
import type { Found } from './search.ts'

const FIRST_RESTART_MS = 100
const LONGEST_RESTART_MS = 30_000

export interface SearchThread extends ChangeListener {
  search: (query: SearchQuery) => Promise<Found>
  lag(): Promise<Record<string, Lag>>
  rebuild(): Promise<void>
  close(): Promise<void>
}

/**
 * Runs the mirrors and their feed on a thread of their own, so that no rebuild or query holds up a delta. A thread that
 * dies is replaced, and the new feed's first scan finds what it missed.
 */
export function searchThread(options: SearchOptions): SearchThread {
  // It belongs to this thread, since a worker that dies can't end the programs that it started.
  const chroma = localChroma({ data: options.data, onProgress: warn })
  let restart: NodeJS.Timeout | undefined
  let isClosed = false
  let worker = supervised(FIRST_RESTART_MS)

  function supervised(restartMs: number): SearchWorker {
    const [started, startedAt] = [startWorker(options, chroma), performance.now()]
    void started.ended.then((reason) => {
      if (isClosed) return
      warn(`Search has stopped, and is starting again. ${reason}`)
      const delay = performance.now() - startedAt > LONGEST_RESTART_MS ? FIRST_RESTART_MS : restartMs
      restart = setTimeout(() => (worker = supervised(Math.min(2 * delay, LONGEST_RESTART_MS))), delay)
    })
    return started
  }

  return {
    changed: (chat, released) => worker.call((search) => search.changed(chat, released)).catch(() => {}),
    search: (query) => worker.call((search) => search.search(query)),
    lag: () => worker.call((search) => search.lag()),
    rebuild: () => worker.call((search) => search.rebuild()),
    async close() {
      isClosed = true
      clearTimeout(restart)
      await worker.call((search) => search.close()).catch(() => {})
      await Promise.all([worker.terminate(), chroma.close()])
    },
  }
}
