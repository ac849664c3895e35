import { type Batch, type ChatEntry, type ChatState, type ChatView, type Fields, InkfirstError } from '@inkfirst/core'
import QuickLRU from 'quick-lru'
import { Audience } from './audience.ts'
import { Events, type HostEvent } from './events.ts'
import { summaryOf } from './summary.ts'

/** How many tails are kept beside those of the chats that have followers. */
const SPARE_TAILS = 250

/** A chat that this host is not writing, as far as its observers have been told of it. */
export interface Tail {
  view: ChatView
}

/**
 * All who observe this host's chats: each chat's followers, and the subscribers to events. They are told of a chat's
 * lines by this host while it writes the chat, and otherwise from the store, through the chat's tail.
 */
export class Observers {
  readonly audience = new Audience()
  readonly events = new Events()
  #isClosed = false
  /** Losing one costs a load, and its followers a catch-up. */
  readonly tails = new QuickLRU<string, Tail>({ maxSize: SPARE_TAILS })

  /** Told when an observed chat is no longer written by this host, so that its changes must come from the store. */
  onLeftToStore?: (id: string) => void

  keepTail(id: string, tail: Tail): void {
    const wanted = SPARE_TAILS + this.audience.chatCount
    if (wanted > this.tails.maxSize + SPARE_TAILS / 2 || wanted < this.tails.maxSize / 2) this.tails.resize(wanted)
    this.tails.set(id, tail)
  }

  leftToStore(id: string, view: ChatView): void {
    this.keepTail(id, { view })
    if (this.isObserved(id)) this.onLeftToStore?.(id)
  }

  subscribe(...subscription: Parameters<Events['subscribe']>): AsyncIterable<HostEvent> {
    // With nobody watching, a tail falls behind, and what it has missed is older than the subscription.
    if (!this.events.hasSubscribers)
      for (const id of Array.from(this.tails.keys())) if (!this.audience.isFollowed(id)) this.tails.delete(id)
    return this.events.subscribe(...subscription)
  }

  isObserved(id: string): boolean {
    return this.events.hasSubscribers || this.audience.isFollowed(id)
  }

  released(id: string, before: ChatState, batch: Batch<ChatEntry>): void {
    this.audience.publish(id, batch)
    this.events.entries(id, before, batch.entries)
  }

  /** A chat went from one state to another by no lines that its observers can be given. */
  jumped(id: string, before: Shown, after: Shown): void {
    this.audience.resync(id)
    this.compare(id, before, after)
  }

  /** Tells the subscribers to events how two states differ. */
  compare(id: string, before: Shown, after: Shown): void {
    const now = Date.now()
    this.events.changed(
      summaryOf(id, before.state, now, before.failure),
      summaryOf(id, after.state, now, after.failure),
      after.state.seq,
    )
  }

  deleted(id: string, metadata: Fields | undefined): void {
    this.tails.delete(id)
    this.audience.deleted(id)
    this.events.deleted(id, metadata)
  }

  checkOpen(): void {
    if (this.#isClosed) throw new InkfirstError('closed', 'The host has stopped its streams. Connect to another')
  }

  close(): void {
    this.#isClosed = true
    this.audience.end()
    this.events.close()
  }
}

/** A chat as its observers know it. */
export interface Shown {
  state: ChatState
  failure?: Error
}
