import { type ErrorInfo, errorInfo, hasCode, type LineRef, type Mirror, type Store } from '@inkfirst/core'
import pDefer, { type DeferredPromise } from 'p-defer'
import { Backlog } from './backlog.ts'
import { ChatSync } from './chat-sync.ts'
import { currentItems } from './current-items.ts'
import { isInLog, parseMark } from './mark.ts'
import type { Projection } from './projection.ts'
import { waitAtMost } from './wait.ts'

const FIRST_RETRY_MS = 50
const LONGEST_RETRY_MS = 15_000
/** If the mirror's current step has taken this long, `changed` returns without waiting for it. */
const SLOW_MS = 50

export interface Lag {
  /** How many chats it has yet to look at. */
  chats: number
  caughtUp: boolean
  /** Why its last try failed. It keeps trying. */
  error?: ErrorInfo
}

/** Keeps one mirror in step. Chats that a host has just written go before the backlog. */
export class Follower {
  readonly #sync: ChatSync
  /** The chats that a host has just reported. `offered` resolves once the mirror has been given their rows. */
  readonly #live = new Map<string, { released?: LineRef; offered: DeferredPromise<void> }>()
  readonly #backlog = new Backlog()
  readonly #syncing = new Set<string>()
  /** Each log's time and size when it was last put in the backlog. */
  readonly #lastSeen = new Map<string, string>()
  readonly #due = { clear: false, marks: false, scan: false, deferred: false }
  #isListing = false
  #running?: Promise<void>
  #stepStart?: number
  #wake = pDefer<void>()
  #error?: ErrorInfo
  #lastReportedError?: string
  #isClosed = false

  constructor(
    private readonly store: Store,
    private readonly mirror: Mirror,
    projection: Projection,
    private readonly onError: (error: ErrorInfo) => void,
  ) {
    this.#sync = new ChatSync(store, mirror, projection)
    mirror.attach?.({
      isAhead: (chat) => this.#isAhead(chat),
      has: (chat, cursor) => isInLog(store.read(chat), parseMark(projection, cursor)),
      // A journal that can't be read is reported when it is copied, and must not fail a search of other chats.
      read: (chat, filter, ids) => currentItems(projection, store.read(chat), filter, ids).catch(() => undefined),
      // Later, because the mirror may call this inside the first step, before `#running` is set.
      rescan: () => queueMicrotask(() => this.scan()),
    })
  }

  get lag(): Lag {
    return { chats: this.#backlog.size + this.#live.size, caughtUp: !this.#running, error: this.#error }
  }

  caughtUp(): Promise<void> {
    return this.#running ?? Promise.resolve()
  }

  async changed(chat: string, released?: LineRef & { inTurn?: boolean }): Promise<void> {
    if (this.#isClosed || (this.mirror.detached && released?.inTurn)) return
    const offered = this.#live.get(chat)?.offered ?? pDefer<void>()
    this.#live.set(chat, { released, offered })
    this.#start()
    const isSlow = performance.now() - (this.#stepStart ?? Infinity) > SLOW_MS
    if (!this.mirror.detached && !this.#error && !isSlow) await offered.promise
  }

  /** Looks for changes that no host reported, in the store or in the mirror. */
  scan({ clear = false } = {}): void {
    Object.assign(this.#due, { marks: true, scan: true, deferred: true }, clear && { clear })
    this.#start()
  }

  /** Finishes what a host has just written, and leaves the rest of the backlog for the next start. */
  async close(graceMs: number): Promise<void> {
    const offered = [...this.#live.values()].map((live) => live.offered.promise)
    if (!this.mirror.detached && !this.#error) await waitAtMost(graceMs, Promise.all(offered))
    this.#isClosed = true
    this.#wake.resolve()
    this.#releaseWaiters()
    if (!this.mirror.detached) await waitAtMost(graceMs, this.caughtUp())
    await this.mirror.close()
  }

  #isAhead(chat: string): boolean {
    // In these cases the feed keeps no record of which chats have changed.
    if (this.mirror.detached || this.#isClosed || this.#due.scan || this.#isListing) return true
    return this.#live.has(chat) || this.#syncing.has(chat) || this.#backlog.has(chat)
  }

  get #hasWork(): boolean {
    return !this.#isClosed && (this.#backlog.size + this.#live.size > 0 || Object.values(this.#due).includes(true))
  }

  #start(): void {
    this.#wake.resolve()
    if (this.#hasWork) this.#running ??= this.#run()
  }

  async #run(): Promise<void> {
    for (let retryMs = FIRST_RETRY_MS; this.#hasWork;) {
      this.#stepStart = performance.now()
      // Made before the step, so that a change that comes during a failing step doesn't wait for the retry.
      this.#wake = pDefer<void>()
      try {
        const { writes } = this.#sync
        await this.#step()
        // The error is cleared only after a write or with no work left, because reads may work while writes still fail.
        if (this.#sync.writes > writes || !this.#hasWork) [this.#error, retryMs] = [undefined, FIRST_RETRY_MS]
      } catch (error) {
        this.#fail(error)
        await waitAtMost(retryMs, this.#wake.promise)
        retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS)
      }
    }
    this.#running = this.#stepStart = this.#lastReportedError = undefined
  }

  async #step(): Promise<void> {
    const task = (['clear', 'marks', 'scan'] as const).find((name) => this.#due[name])
    if (!task) return this.#syncNext()
    this.#due[task] = false
    this.#isListing = task === 'scan'
    try {
      await (task === 'clear' ? this.mirror.clear() : task === 'marks' ? this.#loadMarks() : this.#scan())
    } catch (error) {
      this.#due[task] = true
      throw error
    } finally {
      this.#isListing = false
    }
  }

  /** Queues each chat whose cursor in the mirror has changed: a batch failed, the mirror was reset, or another process wrote. */
  async #loadMarks(): Promise<void> {
    const [known, found] = [this.#sync.marks, await this.mirror.cursors()]
    for (const chat of [...known.keys(), ...found.keys()])
      if (known.get(chat) !== found.get(chat)) this.#backlog.add(chat, 'changed')
    this.#sync.marks = found
  }

  async #scan(): Promise<void> {
    const logs = (await this.store.list()).sort((a, b) => b.modified - a.modified)
    const gone = new Set([...this.#sync.marks.keys(), ...this.#lastSeen.keys()])
    for (const { id, modified, size } of logs) {
      gone.delete(id)
      if (this.#lastSeen.get(id) !== `${modified} ${size}`) this.#backlog.add(id, 'changed')
      this.#lastSeen.set(id, `${modified} ${size}`)
    }
    for (const id of gone) {
      this.#lastSeen.delete(id)
      this.#backlog.add(id, 'deleted')
    }
  }

  async #syncNext(): Promise<void> {
    const [live] = this.#live.keys()
    if (live !== undefined) return this.#syncChat(live)
    if (this.#due.deferred) this.#due.deferred = (await this.mirror.doDeferredWork?.()) ?? false
    if (this.#isClosed) return
    const chats = this.#backlog.next(this.mirror.lanes ?? 1, { withFailed: !this.#due.deferred })
    const syncs = chats.map((chat) => this.#syncChat(chat))
    // No lane may still be running when a failure is retried.
    await Promise.allSettled(syncs)
    await Promise.all(syncs)
  }

  async #syncChat(chat: string): Promise<void> {
    const live = this.#live.get(chat)
    this.#live.delete(chat)
    this.#syncing.add(chat)
    let outcome: 'done' | 'paused' | 'failed' = 'failed'
    try {
      outcome = await this.#copyUntilInterrupted(chat, live?.released)
    } finally {
      // A host's report syncs a chat only up to that host's last line. A scan may have found more, so its entry stays.
      if (!live || outcome !== 'done') this.#backlog.delete(chat)
      if (outcome !== 'done') this.#backlog.add(chat, outcome === 'failed' ? 'failed' : 'changed')
      this.#syncing.delete(chat)
      this.#due.deferred = true
      live?.offered.resolve()
    }
  }

  async #copyUntilInterrupted(chat: string, released?: LineRef): Promise<'done' | 'paused'> {
    for await (const _ of this.#sync.steps(chat, released)) {
      if (this.#live.size || this.#isClosed || this.#due.clear) return 'paused'
      this.#stepStart = performance.now()
      this.#error = undefined
    }
    return 'done'
  }

  #fail(cause: unknown): void {
    this.#due.marks = true
    this.#releaseWaiters()
    // Another process wrote the mirror, or the journal went while it was read. The next try sees how things are.
    if (this.#isClosed || hasCode(cause, 'conflict', 'stale_cursor', 'not_found')) return
    const error = errorInfo(cause)
    if (error.message !== this.#lastReportedError) this.onError(error)
    this.#lastReportedError = error.message
    this.#error = error
  }

  #releaseWaiters(): void {
    for (const { offered } of this.#live.values()) offered.resolve()
  }
}
