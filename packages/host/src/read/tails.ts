import {
  type Batch,
  type ChatEntry,
  type ChatView,
  fold,
  hasCode,
  isStructural,
  loadState,
  type LogEnd,
  type LogReader,
  type Store,
  validateEntry,
} from '@inkfirst/core'
import { weigh } from '@inkfirst/core/internal'
import type { Observers, Tail } from './observers.ts'
import { summaryOf } from './summary.ts'

/** A tail that is further behind than this is loaded anew from the last checkpoint. */
const MOST_BEHIND_BYTES = 1024 * 1024
/** A turn this recent, in a chat that another process has just been seen to write, is news to subscribers. */
const RECENT_MS = 5000

/** Reads the chats that this host is not writing, with no lock, and tells their observers of what is new in them. */
export class Tails {
  /** The chats that have no tail, and whose change subscribers must hear of when they get one. */
  readonly unannounced = new Map<string, 'created' | 'updated'>()

  constructor(
    private readonly store: Pick<Store, 'read'>,
    private readonly observers: Observers,
  ) {}

  /** A chat as the store has it now. Its structural lines are synced first, since their writer may not have yet. */
  async current(id: string): Promise<{ tail: Tail; end: LogEnd }> {
    const tail = this.observers.tails.get(id)
    const end = tail && (await this.#advance(id, tail))
    return tail && end ? { tail, end } : this.#load(id, tail)
  }

  /** This host has made a chat. Subscribers hear of that before anything is written to it. */
  async created(id: string): Promise<void> {
    this.observers.tails.delete(id)
    if (!this.observers.events.hasSubscribers) return
    this.unannounced.delete(id)
    const { tail } = await this.#load(id, undefined)
    this.observers.events.announce('created', summaryOf(id, tail.view.state, Date.now()))
  }

  /** This host has removed a chat. Its tail, which the removal left, says whose it was. */
  removed(id: string): void {
    this.observers.deleted(id, this.observers.tails.peek(id)?.view.state.settings.metadata)
  }

  /** Undefined if the tail can't be brought up to date line by line. */
  async #advance(id: string, tail: Tail): Promise<LogEnd | undefined> {
    const { reader, cursor, state } = tail.view
    const end = await reader.last()
    if (end.cursor === cursor) return end
    const batch = await entriesBetween(tail.view, end)
    if (!batch) return undefined
    const mustSync = batch.entries.some((entry) => entry.type === 'damage' || isStructural(entry))
    if (mustSync && (await reader.last({ sync: true })).seq < end.seq) return undefined
    tail.view = { reader, cursor: batch.cursor, state: batch.entries.reduce(fold, state) }
    this.observers.released(id, state, batch)
    return end
  }

  async #load(id: string, before: Tail | undefined): Promise<{ tail: Tail; end: LogEnd }> {
    const reader = this.store.read(id)
    const end = await reader.last({ sync: true })
    const tail = { view: { ...(await loadState(reader, end)), reader } }
    const news = this.unannounced.get(id)
    this.unannounced.delete(id)
    if (news && !before) await this.#announce(id, news, tail.view)
    this.observers.tails.set(id, tail)
    this.observers.jumped(id, before?.view, tail.view)
    return { tail, end }
  }

  /** A short turn may have begun and ended before the store told of the change, so a recent one is told in full. */
  async #announce(id: string, type: 'created' | 'updated', view: ChatView): Promise<void> {
    const { reader, cursor, state } = view
    const { events } = this.observers
    const isRecent = state.turn !== null && Date.now() - Date.parse(state.lastMessageAt ?? '') < RECENT_MS
    const start = isRecent ? await loadState(reader, { seq: state.turn! - 1, cursor }) : view
    const turn = isRecent ? await entriesBetween({ reader, cursor: start.state.seq }, view) : undefined
    events.announce(type, summaryOf(id, turn ? start.state : state, Date.now()))
    if (turn) events.entries(id, start.state, turn.entries)
  }
}

/** Undefined if the first place is no longer in the log, or is too far back. */
async function entriesBetween(
  from: { reader: LogReader; cursor: string | number },
  to: { cursor: string },
): Promise<Batch<ChatEntry> | undefined> {
  const found: ChatEntry[] = []
  let bytes = 0
  try {
    for await (const { entries } of from.reader.after(from.cursor, to.cursor)) {
      for (const entry of entries.map(validateEntry)) {
        if ((bytes += weigh(entry)) > MOST_BEHIND_BYTES) return undefined
        found.push(entry)
      }
    }
  } catch (error) {
    if (hasCode(error, 'stale_cursor')) return undefined
    throw error
  }
  return { entries: found, cursor: to.cursor }
}
