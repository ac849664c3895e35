import {
  type ErrorInfo,
  errorInfo,
  foldSnapshot,
  hasCode,
  type PageQuery,
  type Snapshot,
  type Update,
} from '@inkfirst/core'
import type { Client } from './client.ts'
import { type Message, Outbox, type Outgoing } from './outbox.ts'
import { retry } from './retry.ts'
import { withStreamSlot } from './stream-slots.ts'

const POLL_MS = 250
const PAGE = 50

export interface FollowedView {
  /** Only what is in the journal. Absent until it has first been read. */
  snapshot?: Snapshot
  outbox: Outgoing[]
  /** While `offline` it keeps trying, and `error` says why it must. */
  connection: 'connecting' | 'live' | 'offline' | 'deleted'
  error?: ErrorInfo
  hint?: string
  /** True from the moment of a send. */
  canStop: boolean
}

export function followChat(client: Client, id: string): FollowedChat {
  return new FollowedChat(client, id)
}

/** One chat as a store of immutable views. It is connected for as long as it has a subscriber. */
export class FollowedChat {
  view: FollowedView = { outbox: [], connection: 'connecting', canStop: false }
  readonly #outbox: Outbox
  readonly #subscribers = new Set<() => void>()
  #connection?: AbortController
  /** Updates wait while a page is read, so that the page is never older than the fold. */
  #paging: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly client: Client,
    readonly id: string,
  ) {
    this.#outbox = new Outbox(client, id, () => this.#show({}))
  }

  subscribe = (subscriber: () => void): (() => void) => {
    if (this.#subscribers.add(subscriber).size === 1) this.#connect()
    return () => {
      if (this.#subscribers.delete(subscriber) && this.#subscribers.size === 0) this.#connection?.abort()
    }
  }

  /** Retries under one id until the server answers. Resolves with whether the journal has it; if not, see `outbox`. */
  send(message: Message | string): Promise<boolean> {
    return this.#outbox.send(typeof message === 'string' ? { text: message } : message)
  }

  /** Drops a message from the outbox, and tries it no more. A try that is on its way may still arrive. */
  discard(send: string): void {
    this.#outbox.discard(send)
  }

  /** Stops the turn, and every message that was sent before this call. Rejects if it never got through. */
  stop(): Promise<void> {
    return this.#outbox.stop(this.view.snapshot?.state)
  }

  loadOlder(): Promise<void> {
    return this.#page(
      ({ older, items }) => older && { before: items[0]?.id, limit: PAGE },
      (now, page) => ({ ...now, older: page.older, items: [...page.items, ...now.items] }),
    )
  }

  loadNewer(): Promise<void> {
    return this.#page(
      ({ newer, items }) => newer && { around: items.at(-1)?.id, limit: 2 * PAGE },
      (now, page) => ({
        ...now,
        newer: page.newer,
        items: [...now.items, ...page.items.filter(({ id }) => id > now.items.at(-1)!.id)],
      }),
    )
  }

  /** Shows the items around one, or with none, the newest. */
  async jumpTo(item?: number): Promise<void> {
    const snapshot = await this.client.read(this.id, { around: item, limit: PAGE })
    this.#show({ snapshot })
    if (this.#subscribers.size) this.#connect()
  }

  #page(
    query: (now: Snapshot) => PageQuery | false,
    merge: (now: Snapshot, page: Snapshot) => Snapshot,
  ): Promise<void> {
    const paging = this.#paging.then(async () => {
      const { snapshot } = this.view
      const asked = snapshot && query(snapshot)
      const page = asked && (await this.client.read(this.id, asked))
      if (page && this.view.snapshot === snapshot) this.#show({ snapshot: merge(snapshot, page) })
    })
    this.#paging = paging.catch(() => {})
    return paging
  }

  #connect(): void {
    this.#connection?.abort()
    this.#connection = new AbortController()
    void this.#stayConnected(this.#connection.signal)
  }

  async #stayConnected(signal: AbortSignal): Promise<void> {
    const isRetryable = (error: unknown): boolean => !hasCode(error, 'not_found')
    const onError = (error: unknown): void => {
      if (!signal.aborted)
        this.#show({ connection: isRetryable(error) ? 'offline' : 'deleted', error: errorInfo(error) })
    }
    while (!signal.aborted && this.view.connection !== 'deleted') {
      await retry(() => withStreamSlot((live) => this.#read(live, signal)), { isRetryable, signal, onError }).catch(
        () => {},
      )
      await new Promise((resolve) => setTimeout(resolve, POLL_MS))
    }
  }

  async #read(live: boolean, signal: AbortSignal): Promise<void> {
    const { snapshot } = this.view
    // The end of a failure leaves no line, so only a snapshot can tell of it.
    const updates = await this.client.follow(this.id, {
      after: snapshot?.error ? undefined : snapshot?.cursor,
      live,
      signal,
      isFirst: !snapshot,
    })
    if (this.view.connection !== 'live' && !signal.aborted) this.#show({ connection: 'live', error: undefined })
    for await (const update of updates) {
      for (let paging; paging !== this.#paging;) await (paging = this.#paging)
      if (signal.aborted) return
      this.#show(this.#applied(update))
    }
  }

  #applied(update: Update): Partial<FollowedView> {
    if (update.type === 'hint') return { hint: update.hint.text }
    if (update.type === 'deleted') return { connection: 'deleted' }
    return {
      hint: undefined,
      snapshot: update.type === 'snapshot' ? update.snapshot : foldSnapshot(this.view.snapshot!, update),
    }
  }

  #show(change: Partial<FollowedView>): void {
    const view = { ...this.view, ...change }
    if (view.snapshot) this.#outbox.dropShown(view.snapshot.state)
    const outbox = this.#outbox.messages
    const isRunning = view.snapshot?.status === 'working' || view.snapshot?.status === 'waiting'
    this.view = { ...view, outbox, canStop: isRunning || outbox.some(({ status }) => status === 'sending') }
    for (const subscriber of this.#subscribers) subscriber()
  }
}
