import { type ChatEntry, type ChatState, type Fields, fold, type Usage } from '@inkfirst/core'
import { type Deferred, deferred, type EventOf } from '@inkfirst/core/internal'
import { isWithin, type Scope } from '../scope.ts'
import { type ChatSummary, summaryOf } from './summary.ts'

/** A subscriber with more than this waiting gets `resync` in their place, so a slow one costs no memory. */
const MOST_WAITING = 1000

/** What changes across chats. `chat` is the chat as it is after the change. */
export type HostEvent =
  /** `updated` is any other change to the summary: archived, agent, folder or metadata. */
  | { type: 'created' | 'title' | 'status' | 'updated'; chat: ChatSummary }
  /** An approval or a question needs an answer. */
  | { type: 'prompt'; chat: ChatSummary; item: number }
  | { type: 'turn_end'; chat: ChatSummary; outcome: EventOf<'turn_end'>['outcome']; usage: Usage }
  /** Also for a chat that has left the subscriber's scope. */
  | { type: 'deleted'; id: string }
  /** Events were missed, so list the chats again. */
  | { type: 'resync' }

class Subscriber {
  waiting: HostEvent[] = []
  wake?: Deferred<void>
  isEnded = false

  constructor(readonly scope: Scope) {}

  push(...events: HostEvent[]): void {
    if (this.waiting.push(...events) > MOST_WAITING) this.waiting = [{ type: 'resync' }]
    this.wake?.resolve()
  }
}

/** Works out the events of `host.events()`, and gives each subscriber those of their scope. */
export class Events {
  readonly #subscribers = new Set<Subscriber>()

  get hasSubscribers(): boolean {
    return this.#subscribers.size > 0
  }

  subscribe(scope: Scope, shown: (event: HostEvent) => HostEvent, signal?: AbortSignal): AsyncIterable<HostEvent> {
    const subscriber = new Subscriber(scope)
    const leave = (): void => {
      signal?.removeEventListener('abort', leave)
      this.#end(subscriber)
    }
    this.#subscribers.add(subscriber)
    signal?.addEventListener('abort', leave)
    if (signal?.aborted) leave()
    const next = async (): Promise<IteratorResult<HostEvent>> => {
      while (subscriber.waiting.length === 0 && !subscriber.isEnded) await (subscriber.wake = deferred()).promise
      const value = signal?.aborted ? undefined : subscriber.waiting.shift()
      return value ? { value: shown(value) } : { value, done: true }
    }
    // A generator could not be ended while it waits, nor before its first `next`.
    const close = async (): Promise<IteratorResult<HostEvent>> => ({ value: leave(), done: true })
    return { [Symbol.asyncIterator]: () => ({ next, return: close }) }
  }

  /** Tells what these entries do to a chat that was in this state. */
  entries(id: string, state: ChatState, entries: ChatEntry[]): void {
    if (!this.hasSubscribers || entries.every(({ type }) => type === 'delta')) return
    const now = Date.now()
    let told = summaryOf(id, state, now)
    const tell = (more: (chat: ChatSummary) => HostEvent[] = () => []): void => {
      const chat = summaryOf(id, state, now)
      this.changed(told, chat, more(chat))
      told = chat
    }
    for (const [index, entry] of entries.entries()) {
      state = fold(state, entry)
      const { turnUsage: usage } = state
      if (entry.type === 'turn_end') tell((chat) => [{ type: 'turn_end', chat, outcome: entry.outcome, usage }])
      // A grant answers its prompt in the same write, and nobody need be told of that one.
      else if (entry.type === 'prompt' && !isAnswerTo(entry.seq, entries[index + 1]))
        tell((chat) => [{ type: 'prompt', chat, item: entry.seq }])
      else if (entry.type === 'user' || entry.type === 'turn_start') tell()
    }
    tell()
  }

  changed(before: ChatSummary, chat: ChatSummary, more: HostEvent[] = []): void {
    const events = [...differences(before, chat).map((type) => ({ type, chat })), ...more]
    for (const subscriber of this.#subscribers) {
      const [was, is] = [before, chat].map(({ metadata }) => isWithin(subscriber.scope, metadata))
      if (was && is) subscriber.push(...events)
      else if (is) subscriber.push({ type: 'created', chat }, ...more)
      else if (was) subscriber.push({ type: 'deleted', id: chat.id })
    }
  }

  /** For a chat of which nothing was known before. */
  announce(type: 'created' | 'updated', chat: ChatSummary): void {
    this.#tell({ type, chat }, chat.metadata)
  }

  deleted(id: string, metadata: Fields | undefined): void {
    this.#tell({ type: 'deleted', id }, metadata)
  }

  resync(): void {
    for (const subscriber of this.#subscribers) subscriber.push({ type: 'resync' })
  }

  close(): void {
    for (const subscriber of this.#subscribers) this.#end(subscriber)
  }

  #tell(event: HostEvent, metadata: Fields | undefined): void {
    for (const subscriber of this.#subscribers) if (isWithin(subscriber.scope, metadata)) subscriber.push(event)
  }

  #end(subscriber: Subscriber): void {
    this.#subscribers.delete(subscriber)
    subscriber.isEnded = true
    subscriber.wake?.resolve()
  }
}

function isAnswerTo(prompt: number, entry: ChatEntry | undefined): boolean {
  return entry?.type === 'answer' && entry.item === prompt
}

function differences(before: ChatSummary, after: ChatSummary): ('title' | 'status' | 'updated')[] {
  const named = (['title', 'status'] as const).filter((field) => before[field] !== after[field])
  const settings = ({ agent, cwd, archived, metadata }: ChatSummary): string =>
    JSON.stringify([agent, cwd, archived, metadata])
  return settings(before) === settings(after) ? named : [...named, 'updated']
}
