import type { LogChange, Watch } from '@inkfirst/core/log'
import pDefer, { type DeferredPromise } from 'p-defer'
import type { Database } from '../kit/database.ts'
import { type StoredChanges, toLogChanges } from '../read/changes.ts'
import { coalescing, ignore, keepingAlive, newToken, tell } from '../util.ts'
import { Listener } from './listener.ts'

/** A member's side of the news. Each call only says that there may be something to fetch. */
export interface Addressee {
  readonly id: string
  onRequest(): void
  onReply(requestId: number): void
  onHandover(): void
}

interface Poll {
  changes: StoredChanges | null
  asked: string[]
  handovers: string | null
}

/** How far the watchers have been told. */
interface Position {
  place?: string
  /** The changes between the call of `watch` and its first place are found by their time. */
  watchedAt: number
  orSinceMs?: number
  hasPlace: DeferredPromise<void>
}

/** It is of no era, so the next poll tells the watchers that they may have missed changes. */
const NO_PLACE = 'none'
const POLL_MS = { listening: 1000, idle: 300, busy: 20 }
/** After any news, more is likely for this long. */
const BUSY_MS = 1000

/** Tells watchers and members what others have done. A notice is only a hint to look, and without notices it polls. */
export class News {
  /** Marks this store's commits. It reports those itself, so they need no query. */
  origin = newToken()
  readonly #watchers = new Set<{ listener: (change?: LogChange) => void }>()
  readonly #members = new Map<string, Addressee>()
  #position?: Position
  #listener?: Listener
  #timer?: NodeJS.Timeout
  #handovers: string | null = null
  #newsAt = -Infinity
  #hasFailed = false
  /** Since when polls have failed without the watchers being told. */
  #silentSince?: number
  readonly #poll = coalescing(() => this.#pollOnce())

  constructor(private readonly database: Database) {}

  /** A read that follows a call of `watch` must wait for this. Or else a commit could come too late for one and too early for the other. */
  get started(): Promise<void> | undefined {
    return this.#position && !this.#position.place ? this.#position.hasPlace.promise : undefined
  }

  watch(listener: (change?: LogChange) => void): Watch {
    const watcher = { listener }
    this.#watchers.add(watcher)
    this.#position ??= { watchedAt: performance.now(), hasPlace: pDefer() }
    this.#update()
    return {
      caughtUp: () => keepingAlive(this.#catchUp()),
      close: () => {
        if (this.#watchers.delete(watcher)) this.#update()
      },
    }
  }

  /** Returns the function that unsubscribes. */
  subscribe(member: Addressee): () => void {
    this.#members.set(member.id, member)
    this.#update()
    return () => {
      if (this.#members.delete(member.id)) this.#update()
    }
  }

  committed(id: string, isStructural: boolean): void {
    if (this.#watchers.size > 0) this.#tell({ id, isWhole: false, ...(!isStructural && { isMinor: true }) })
  }

  /** A commit's outcome was never learned. If it has not landed yet and does, it is then another's, which a poll reports. */
  commitInDoubt(): void {
    this.origin = newToken()
    this.#tell(undefined)
  }

  close(): void {
    this.#watchers.clear()
    this.#members.clear()
    this.#update()
  }

  #update(): void {
    if (this.#watchers.size === 0) {
      this.#position?.hasPlace.resolve()
      this.#position = undefined
    }
    if (this.#watchers.size + this.#members.size > 0) {
      this.#listener ??= new Listener(
        this.database,
        (payload) => this.#onNotice(payload),
        () => void this.#poll(),
      )
      return void this.#poll()
    }
    clearTimeout(this.#timer)
    this.#listener?.close()
    this.#listener = undefined
  }

  async #catchUp(): Promise<void> {
    await this.started
    await this.#poll()
    if (this.#hasFailed) this.#tell(undefined)
  }

  #onNotice(payload: string): void {
    const [kind, about = ''] = payload.split(' ')
    if (kind === 'changed' && this.#position && Number(about) !== this.origin) void this.#poll()
    if (kind === 'request') this.#members.get(about)?.onRequest()
    if (kind === 'reply') for (const member of this.#members.values()) member.onReply(Number(about))
    if (kind === 'abandoned') for (const member of this.#members.values()) member.onHandover()
  }

  async #pollOnce(): Promise<void> {
    if (!this.#listener) return
    const position = this.#position
    const values = [
      !!position,
      position?.place,
      position?.orSinceMs,
      this.origin,
      [...this.#members.keys()],
      this.#listener.check(),
    ]
    const poll = await this.database.call<Poll>('poll', values, { patienceMs: 0 }).catch(ignore)
    this.#hasFailed = !poll
    if (position && position === this.#position) this.#advance(position, poll?.changes)
    if (poll) this.#tellMembers(poll)
    this.#tellOfSilence()
    clearTimeout(this.#timer)
    if (this.#listener) this.#timer = setTimeout(() => void this.#poll(), POLL_MS[this.#pace]).unref()
  }

  /** In a long outage the watchers are told to read for themselves, or they would wait without knowing that they are cut off. */
  #tellOfSilence(): void {
    this.#silentSince = this.#hasFailed ? (this.#silentSince ?? performance.now()) : undefined
    if (this.#silentSince === undefined || performance.now() - this.#silentSince < this.database.leaseMs / 2) return
    this.#silentSince = undefined
    this.#tell(undefined)
  }

  get #pace(): keyof typeof POLL_MS {
    if (this.#listener?.isWorking && !this.#hasFailed) return 'listening'
    return performance.now() - this.#newsAt < BUSY_MS ? 'busy' : 'idle'
  }

  #advance(position: Position, changes: StoredChanges | null | undefined): void {
    position.hasPlace.resolve()
    if (!changes) {
      position.place ??= NO_PLACE // Reads go ahead all the same.
      return
    }
    const isFirst = !position.place
    position.place = changes.next
    position.orSinceMs = isFirst ? changes.clock! - (performance.now() - position.watchedAt) : undefined
    if (isFirst) return void this.#poll()
    if (changes.changes?.length) this.#newsAt = performance.now()
    for (const change of toLogChanges(changes)) this.#tell(change)
  }

  #tell(change: LogChange | undefined): void {
    for (const { listener } of this.#watchers) tell(() => (change ? listener(change) : listener()))
  }

  #tellMembers({ asked, handovers }: Poll): void {
    if (asked.length > 0) this.#newsAt = performance.now()
    for (const id of asked) this.#members.get(id)?.onRequest()
    if (handovers && handovers !== this.#handovers) for (const member of this.#members.values()) member.onHandover()
    this.#handovers = handovers
  }
}
