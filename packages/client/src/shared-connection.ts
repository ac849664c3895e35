import { type Listener, type Notice, type Subscriptions, type Topic, topicAfter } from './subscription.ts'
import { tryLock } from './tab-locks.ts'

/** `key` names both the channel for the subscription's notices and a lock that is held for as long as it lasts. */
type Announcement = { type: 'new_leader' } | { type: 'subscribe'; key: string; topic: Topic }

/** Lets a browser's tabs share one connection. The tab that holds the lock `name` is the leader, and serves them all. */
export class SharedConnection implements Subscriptions {
  /** Aborts when this tab stops being the leader, or stops waiting to become it. */
  #term?: AbortController

  constructor(
    private readonly name: string,
    private readonly own: Subscriptions,
  ) {}

  subscribe(topic: Topic, listener: Listener): () => void {
    if (!this.#term) this.#join()
    const start = (): (() => void) =>
      this.#askLeader(topic, (notice) => {
        topic = topicAfter(topic, notice)
        listener(notice)
      })
    let end = start()
    const announcements = listen<Announcement>(this.name, ({ type }) => {
      if (type !== 'new_leader') return
      end()
      end = start()
    })
    return () => {
      announcements.close()
      end()
    }
  }

  #askLeader(topic: Topic, listener: Listener): () => void {
    const key = `${this.name}/${crypto.randomUUID()}`
    let source: string | undefined
    const notices = listen<{ leader: string; notice: Notice }>(key, ({ leader, notice }) => {
      // During a change of leader two tabs may answer, and each entry must come only once.
      if ((source ??= leader) === leader) listener(notice)
    })
    const held = tryLock(key).finally(() => this.#announce({ type: 'subscribe', key, topic }))
    return () => {
      notices.close()
      void held.then((release) => release?.())
    }
  }

  /** A browser may freeze a hidden tab, so a tab takes the lead whenever it comes into view. */
  #join(): void {
    this.#seekLead(!document.hidden)
    document.addEventListener('visibilitychange', () => document.hidden || this.#seekLead(true))
  }

  #seekLead(steal: boolean): void {
    this.#term?.abort()
    const { signal } = (this.#term = new AbortController())
    const lead = (): Promise<never> => new Promise(() => signal.aborted || this.#serve(signal))
    navigator.locks.request(this.name, steal ? { steal } : { signal }, lead).catch((error: DOMException) => {
      if (signal.aborted) return
      if (error.name !== 'AbortError') throw error
      // Another tab took the lock. A subscription that this tab answered first must move there too.
      this.#seekLead(false)
      this.#announce({ type: 'new_leader' })
    })
  }

  #serve(term: AbortSignal): void {
    const leader = crypto.randomUUID()
    const announcements = listen<Announcement>(this.name, (asked) => {
      if (asked.type !== 'subscribe') return
      const notices = new BroadcastChannel(asked.key)
      const unsubscribe = this.own.subscribe(asked.topic, (notice) => notices.postMessage({ leader, notice }))
      const end = (): void => {
        unsubscribe()
        notices.close()
      }
      // The lock becomes free when the other tab unsubscribes, closes or crashes.
      navigator.locks.request(asked.key, { signal: term }, end).catch(end)
    })
    term.addEventListener('abort', () => announcements.close())
    this.#announce({ type: 'new_leader' })
  }

  /** A new channel also reaches this tab's own listeners. */
  #announce(announcement: Announcement): void {
    const channel = new BroadcastChannel(this.name)
    channel.postMessage(announcement)
    channel.close()
  }
}

function listen<T>(name: string, receive: (message: T) => void): BroadcastChannel {
  const channel = new BroadcastChannel(name)
  channel.addEventListener('message', ({ data }) => receive(data as T))
  return channel
}
