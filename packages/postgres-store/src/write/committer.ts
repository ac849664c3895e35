import { StoreError } from '@inkfirst/jsonl-store/lines'
import type { Database } from '../kit/database.ts'
import type { News } from '../news/news.ts'
import { bigintArray, booleanArray, byteaArray } from './binary-array.ts'

/** One log's lines for one commit. */
export interface Write {
  readonly writer: Writer
  readonly base: number
  last: number
  data: string | Buffer
  bytes: number
  isStructural: boolean
}

export interface Writer {
  readonly id: string
  readonly key: number
  readonly epoch: number
  readonly failure?: Error
  /** The write can take no more lines. */
  sending(write: Write): void
  committed(write: Write): void
  /** The fence did not hold. */
  refused(): Promise<void>
  fail(error: Error): void
}

/** A larger write goes in a commit beside the others, so that deltas don't wait for its upload. */
const BULKY_BYTES = 256 * 1024
const MOST_BYTES = 8 * 1024 * 1024
const MOST_WRITES = 700

/**
 * Keeps one commit in flight for all of a store's logs. The writes that come meanwhile go in the next. Once those fill a whole
 * batch, one server process is the limit, so a second commit goes beside the first.
 */
export class Committer {
  readonly #waiting: Write[] = []
  #inFlight = 0

  constructor(
    private readonly database: Database,
    private readonly news: News,
    private readonly forBulky?: Committer,
  ) {}

  /** A log adds its next write only when the last one is committed. */
  add(write: Write): void {
    this.#waiting.push(write)
    if (!this.#maySendBeside(this.#inFlight)) return
    this.#inFlight++
    process.nextTick(() => void this.#run())
  }

  async #run(): Promise<void> {
    while (this.#maySendBeside(this.#inFlight - 1)) {
      const batch = this.#nextBatch()
      if (batch.length === 0) continue
      const refused = await this.#commit(batch)
      // The next commit leaves first, so that the database works while the writers of this one do.
      if (refused) setImmediate(() => this.#settle(batch, refused))
    }
    this.#inFlight--
  }

  #maySendBeside(others: number): boolean {
    return others === 0 ? this.#waiting.length > 0 : others === 1 && this.#waiting.length >= MOST_WRITES
  }

  #nextBatch(): Write[] {
    const batch: Write[] = []
    let [taken, bytes] = [0, 0]
    while (taken < this.#waiting.length && batch.length < MOST_WRITES && bytes < MOST_BYTES) {
      const write = this.#waiting[taken++]!
      if (write.writer.failure) continue
      if (this.forBulky && write.bytes > BULKY_BYTES) {
        this.forBulky.add(write)
        continue
      }
      write.writer.sending(write)
      batch.push(write)
      bytes += write.bytes
    }
    this.#waiting.splice(0, taken)
    return batch
  }

  /** Returns the epochs of the logs that were refused. While the outcome is unknown, the same commit is sent again. */
  async #commit(batch: Write[]): Promise<Set<number> | undefined> {
    try {
      const values = [
        bigintArray(batch.map(({ writer }) => writer.key)),
        bigintArray(batch.map(({ writer }) => writer.epoch)),
        bigintArray(batch.map(({ base }) => base)),
        bigintArray(batch.map(({ last }) => last)),
        booleanArray(batch.map(({ isStructural }) => isStructural)),
        byteaArray(batch),
        this.news.origin,
      ]
      const isWanted = (): boolean => batch.some(({ writer }) => !writer.failure)
      return new Set(
        await this.database.call<number[]>('commit_chunks', values, { isUrgent: true, patienceMs: Infinity, isWanted }),
      )
    } catch (cause) {
      for (const { writer } of batch) writer.fail(new StoreError('sync_failed', 'Could not commit the lines', cause))
      this.news.commitInDoubt()
      return undefined
    }
  }

  #settle(batch: Write[], refused: Set<number>): void {
    for (const write of batch) {
      const { writer } = write
      if (refused.has(writer.epoch)) {
        void writer.refused()
        continue
      }
      if (!writer.failure) writer.committed(write)
      this.news.committed(writer.id, write.isStructural)
    }
  }
}
