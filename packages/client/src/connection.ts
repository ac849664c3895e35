import { errorInfo } from '@inkfirst/core'
import type { HostEvent } from '@inkfirst/host'
import { offline } from './errors.ts'
import { apiEvents, type Requests } from './requests.ts'
import { reconnecting } from './retry.ts'
import type { ServerEvent } from './server-events.ts'
import { unlessSilent } from './silence.ts'
import { takeStreamSlot } from './tab-locks.ts'
import { type Listener, type Notice, type Subscriptions, type Topic, topicAfter } from './subscription.ts'

/** The wait after a stream that ended without an error, as one does that only catches up. */
const REOPEN_MS = 250
/** Proxies refuse long URLs, so a list of chats that is longer than this goes in a body. */
const MAX_QUERY_LENGTH = 1500

interface Subscription {
  topic: Topic
  listener: Listener
}

/** Carries all subscriptions on one stream from `/events`. When they change, it connects again from their cursors. */
export class Connection implements Subscriptions {
  readonly #subscriptions = new Set<Subscription>()
  #stream?: AbortController
  #restart?: ReturnType<typeof setTimeout>

  constructor(private readonly api: Requests) {}

  subscribe(topic: Topic, listener: Listener): () => void {
    const subscription = { topic, listener }
    this.#subscriptions.add(subscription)
    this.#restartSoon()
    return () => {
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
    const chats = all.filter(({ topic }) => topic.id !== undefined)
    const hosts = all.filter(({ topic }) => topic.id === undefined)
    const notify = (some: Subscription[], notice: Notice): void => {
      for (const subscription of some) {
        if (signal.aborted || !this.#subscriptions.has(subscription)) continue
        subscription.topic = topicAfter(subscription.topic, notice)
        subscription.listener(notice)
      }
    }
    const onError = (error: unknown): void => notify(all, { type: 'failure', error: errorInfo(error) })
    const connect = (): AsyncGenerator<ServerEvent> =>
      this.#connect(
        chats.map(({ topic }) => topic),
        hosts.length > 0,
        signal,
      )

    while (!signal.aborted) {
      try {
        for await (const { event, data } of reconnecting(connect, { isRetryable: () => true, signal, onError })) {
          if (event !== 'followed') notify(hosts, { type: 'host', event: data as HostEvent })
          else {
            const { index, update } = data as { index: number; update: Notice }
            notify([chats[index]!], update)
          }
        }
      } catch (error) {
        onError(error)
      }
      if (!signal.aborted) await new Promise((resolve) => setTimeout(resolve, REOPEN_MS))
    }
  }

  async *#connect(follow: Topic[], host: boolean, signal: AbortSignal): AsyncGenerator<ServerEvent> {
    const releaseSlot = await takeStreamSlot()
    try {
      // Without a slot it only catches up. The host's events have no cursor, so they always need an open stream.
      const query = { follow, host, live: host || releaseSlot !== undefined }
      const isShort = encodeURIComponent(JSON.stringify(follow)).length <= MAX_QUERY_LENGTH
      const open = (ended: AbortSignal): Promise<Response> =>
        this.api.send(isShort ? 'GET' : 'POST', '/events', {
          ...(isShort ? { query } : { body: query }),
          signal: ended,
        })
      const response = await unlessSilent(open, { lost: offline, signal })
      // The server is subscribed by now, and the host's events before that were missed.
      if (host) yield { data: { type: 'resync' } }
      yield* apiEvents(response, signal)
    } finally {
      releaseSlot?.()
    }
  }
}
