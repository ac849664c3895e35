import type { IndexEntry, StoredLog } from '@inkfirst/core/log'
import type { Database } from '../kit/database.ts'
import { coalescing, ignore } from '../util.ts'
import { hashOf } from './hash.ts'

export type Describe = (log: StoredLog) => Promise<IndexEntry>

type Unindexed = Required<StoredLog> & { key: number; isDescribed: boolean | null }

/** This many logs are described at once, so their reads share statements. */
const BATCH = 100
const BUSY_PAUSE_MS = 1000
const QUIET_PAUSE_MS = 5000

/** Describes the logs that have a new structural line, whichever host wrote it. It also does so unasked, to keep a list quick. */
export class Indexer {
  #timer?: NodeJS.Timeout
  #wasBusy = true
  #isClosed = false

  /** Resolves once the index has every write that was committed before this call. */
  readonly catchUp = coalescing(() => this.#describeAll())

  constructor(
    private readonly database: Database,
    private readonly describe: Describe,
  ) {
    this.#schedule()
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#timer)
  }

  #schedule(): void {
    if (this.#isClosed) return
    const pauseMs = this.#wasBusy ? BUSY_PAUSE_MS : QUIET_PAUSE_MS
    this.#wasBusy = false
    // A failure here is met again by the next list, which reports it.
    this.#timer = setTimeout(
      () =>
        void this.catchUp()
          .catch(ignore)
          .then(() => this.#schedule()),
      pauseMs,
    ).unref()
  }

  async #describeAll(): Promise<void> {
    const options = { isRead: true, isBackground: true, isWanted: () => !this.#isClosed }
    for (let after = 0; !this.#isClosed;) {
      const logs = await this.database.call<Unindexed[]>('unindexed_logs', [after, BATCH], options)
      if (logs.length === 0) return
      this.#wasBusy = true
      const entries = await Promise.all(logs.filter((log) => !log.isDescribed).map((log) => this.#entryOf(log)))
      await this.database.call('save_index', [JSON.stringify(entries), logs.map(({ key }) => key)], options)
      if (logs.length < BATCH) return
      after = logs.at(-1)!.key
    }
  }

  async #entryOf({ key, id, modified, size, structuralSeq }: Unindexed): Promise<object> {
    const { time, keys, isProvisional } = await this.describe({ id, modified, size, structuralSeq })
    return { key, id, seq: isProvisional ? 0 : structuralSeq, time, hashes: keys.map(hashOf) }
  }
}
