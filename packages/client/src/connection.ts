import { errorInfo } from '@inkfirst/core'
import type { HostEvent } from '@inkfirst/host'
import { offline } from './errors.ts'
import { withGrace } from './grace.ts'
import { apiEvents, type Requests } from './requests.ts'
import { reconnecting } from './retry.ts'
import { unlessSilent } from './silence.ts'
import { takeStreamSlot } from './tab-locks.ts'
import { type Listener, type Notice, type Subscriptions, type Topic, topicAfter } from './subscription.ts'

/** The wait after a stream that ended without an error, as one does that only catches up. */
const REOPEN_MS = 250
/** Proxies refuse long URLs, so a list of chats that is longer than this goes in a body. */
const MAX_QUERY_LENGTH = 1500
const ENDS_CATCH_UP = new Set<Notice['type']>(['live', 'deleted', 'failure'])

interface Subscription {
  topic: Topic
  listener: Listener
}

type Notify = (some: Subscription[], notice: Notice) => void

/** Carries all subscriptions on one stream from `/events`. When they change, it connects again from their cursors. */
export class Connection implements Subscriptions {
  readonly #subscriptions = new Set<Subscription>()
  #stream?: AbortController
  #restart?: ReturnType<typeof setTimeout>

  constructor(private readonly api: Requests) {}

  subscribe(topic: Topic, listener: Listener): () => void {
    const grace = withGrace(listener)
    const subscription = { topic, listener: grace.listener }
    this.#subscriptions.add(subscription)
    this.#restartSoon()
    return () => {
      grace.cancel()
      if (this.#subscriptions.delete(subscription)) this.#restartSoon()
    }
  }

  /** Changes that are made together, such as leaving one chat for another, cost one request. */
  #restartSoon(): void {
    clearTimeout(this.#restart)
    this.#restart = setTimeout(() => {
      this.#stream?.abort()
      this.#stream = new AbortController()
      if (this.#subscriptions.size > 0) void this.#stayConnected([...this.#subscriptions], this.#stream.signal)
    })
  }

  async #stayConnected(all: Subscription[], signal: AbortSignal): Promise<void> {
    const notify: Notify = (some, notice) => {
      for (const subscription of some) {
        if (signal.aborted || !this.#subscriptions.has(subscription)) continue
        subscription.topic = topicAfter(subscription.topic, notice)
        subscription.listener(notice)
      }
    }
    const onError = (error: unknown): void => notify(all, { type: 'failure', error: errorInfo(error) })
    const connect = (): AsyncGenerator<void> => this.#relay(all, notify, signal)

    while (!signal.aborted) {
      try {
        for await (const _ of reconnecting(connect, { isRetryable: () => true, signal, onError }));
      } catch (error) {
        onError(error)
      }
      if (!signal.aborted) await new Promise((resolve) => setTimeout(resolve, REOPEN_MS))
    }
  }

  /**
   * Passes on the events of one stream. It yields once, when every chat has caught up. Only that resets the wait between
   * tries, so that a server which answers but can't reach its database is not asked many times a second.
   */
  async *#relay(all: Subscription[], notify: Notify, signal: AbortSignal): AsyncGenerator<void> {
    const chats = all.filter(({ topic }) => topic.id !== undefined)
    const hosts = all.filter(({ topic }) => topic.id === undefined)
    const behind = new Set(chats.keys())
    const releaseSlot = await takeStreamSlot()
    try {
      // Without a slot it only catches up. The host's events have no cursor, so they always need an open stream.
      const host = hosts.length > 0
      const follow = chats.map(({ topic }) => topic)
      const response = await this.#open({ follow, host, live: host || releaseSlot !== undefined }, signal)
      // The server is subscribed by now, and the host's events before that were missed.
      notify(hosts, { type: 'host', event: { type: 'resync' } })
      if (behind.size === 0) yield
      for await (const { event, data } of apiEvents(response, signal)) {
        if (event !== 'followed') notify(hosts, { type: 'host', event: data as HostEvent })
        else {
          const { index, update } = data as { index: number; update: Notice }
          notify([chats[index]!], update)
          if (ENDS_CATCH_UP.has(update.type) && behind.delete(index) && behind.size === 0) yield
        }
      }
    } finally {
      releaseSlot?.()
    }
  }

  #open(query: { follow: Topic[]; host: boolean; live: boolean }, signal: AbortSignal): Promise<Response> {
    const isShort = encodeURIComponent(JSON.stringify(query.follow)).length <= MAX_QUERY_LENGTH
    const open = (ended: AbortSignal): Promise<Response> =>
      this.api.send(isShort ? 'GET' : 'POST', '/events', { ...(isShort ? { query } : { body: query }), signal: ended })
    return unlessSilent(open, { lost: offline, signal })
  }
}
