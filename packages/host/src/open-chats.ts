import { type ChangeListener, errorInfo, hasCode, InkfirstError, type Store } from '@inkfirst/core'
import type { Audience } from './audience.ts'
import { type Agents, Chat } from './chat.ts'
import type { Imports } from './imports.ts'
import { Journal } from './journal.ts'
import { Lanes } from './lanes.ts'

export interface OpenChatsOptions {
  store: Store
  agents: Agents
  imports: Imports
  audience: Audience
  feed?: ChangeListener
  idleMs: number
  onError: (error: unknown) => void
}

interface Open {
  chat: Chat
  idleTimer: NodeJS.Timeout
  /** When more than a delta was last released. */
  written?: number
}

/** The chats in memory. Each is opened once however many ask, and closed when it has been idle. */
export class OpenChats {
  readonly #open = new Map<string, Open>()
  readonly #opening = new Map<string, Promise<Chat>>()
  /** Those that have left `#open`, and still hold their lock. */
  readonly #closing = new Map<string, Promise<unknown>>()
  readonly #lanes = new Lanes()
  #closed = false

  constructor(private readonly options: OpenChatsOptions) {}

  peek(id: string): Chat | undefined {
    return this.#open.get(id)?.chat
  }

  get all(): { id: string; written?: number }[] {
    return [...this.#open].map(([id, { written }]) => ({ id, written }))
  }

  opening(id: string): Promise<Chat> | undefined {
    return this.#opening.get(id)
  }

  async read(id: string): Promise<Chat> {
    this.checkOpen()
    const open = this.#open.get(id)
    open?.idleTimer.refresh()
    return open?.chat ?? this.#load(id)
  }

  /**
   * Acts in this tick if the chat is open. Otherwise calls act in the order in which they were made, once it is.
   * A failed journal is opened again first.
   */
  async write<T>(id: string, act: (chat: Chat) => T): Promise<Awaited<T>> {
    this.checkOpen()
    const chat = this.#opening.has(id) ? undefined : this.peek(id)
    return await (chat && !chat.journal.failure ? act(chat) : this.#load(id).then(act))
  }

  /** Opens a chat only to recover it and catch it up. One that another process has open is left to that. */
  async visit(id: string): Promise<void> {
    const isInUse = this.#open.has(id) || this.#opening.has(id)
    try {
      const chat = await this.read(id)
      if (!isInUse && chat.isQuiet) await this.close(id)
    } catch (error) {
      if (!hasCode(error, 'locked')) throw error
    }
  }

  /** Closes a chat. Whoever opens it next waits for that, and for what follows it. */
  close(id: string, then?: () => Promise<void>): Promise<void> {
    this.#opening.delete(id)
    const closing = this.#release(id)
    return this.#lanes.run(id, async () => {
      await closing
      await this.#release(id) // One that was still opening.
      await this.#closing.get(id) // A later call may have got to that one first.
      await then?.()
    })
  }

  async closeAll(): Promise<void> {
    this.#closed = true
    const ids = new Set([...this.#open.keys(), ...this.#lanes.busy])
    const results = await Promise.allSettled([...ids].map((id) => this.close(id)))
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }

  checkOpen(): void {
    if (this.#closed) throw new InkfirstError('closed', 'The host is closed')
  }

  #release(id: string): Promise<void> | undefined {
    const open = this.#open.get(id)
    if (!open) return undefined
    this.#open.delete(id)
    clearTimeout(open.idleTimer)
    const closing = open.chat.close()
    const done = (): boolean => this.#closing.delete(id)
    this.#closing.set(id, closing.then(done, done))
    return closing
  }

  #load(id: string): Promise<Chat> {
    const pending = this.#opening.get(id)
    if (pending) return pending
    const opening = this.#lanes.run(id, () => this.#openChat(id))
    const done = (): boolean => this.#opening.get(id) === opening && this.#opening.delete(id)
    opening.then(done, done)
    this.#opening.set(id, opening)
    return opening
  }

  async #openChat(id: string): Promise<Chat> {
    const { agents, audience, feed, imports, idleMs, onError } = this.options
    // A failed chat stays readable until its journal is open again.
    const failed = this.#open.get(id)
    await failed?.chat.close().catch(() => {})
    await this.#closing.get(id)
    const journal = await this.#openJournal(id, failed !== undefined)
    await imports.catchUp(id, journal).catch((error: unknown) => {
      const text = `The rest of the original conversation could not be imported. ${errorInfo(error).message}`
      journal.tryDecide((draft) => draft.add({ type: 'notice', reason: 'error', text }))
    })

    clearTimeout(failed?.idleTimer)
    const closeIfIdle = (): void => {
      if (chat.isQuiet && !this.#opening.has(id)) this.close(id).catch(onError)
      else idleTimer.refresh()
    }
    const idleTimer = setTimeout(closeIfIdle, idleMs).unref()
    const tellFeed = (): Promise<void> | undefined => {
      const { state, cursor } = journal.view
      // A journal that could not be opened vouches for no line.
      const released = journal.failure ? undefined : { seq: state.seq, cursor, inTurn: state.turnOpen }
      return feed?.changed(id, released).catch(onError)
    }
    // Until it is, followers have the file as it was, or the failed chat. They catch up from this one afterwards.
    let isOpen = false
    const chat: Chat = new Chat(journal, agents, {
      changed: () => {
        idleTimer.refresh()
        const open = this.#open.get(id)
        if (open) open.written = Date.now()
        return tellFeed()
      },
      released(batch) {
        if (journal.failure) audience.resync(id)
        else if (isOpen) audience.publish(id, batch)
      },
      failed() {
        onError(journal.failure)
        audience.resync(id)
      },
      hint: (hint) => audience.hint(id, hint),
    })
    await journal.latest()
    void tellFeed()
    this.#open.set(id, { chat, idleTimer })
    isOpen = true
    audience.resync(id)
    return chat
  }

  async #openJournal(id: string, isRetry: boolean): Promise<Journal> {
    const { store, imports } = this.options
    try {
      return await Journal.open(store, id)
    } catch (error) {
      if (!isRetry && hasCode(error, 'open_failed')) return Journal.failed(store, id, error as Error)
      if (!hasCode(error, 'not_found')) throw error
    }
    const old = await imports.find(id)
    if (!old) throw noSuchChat(id)
    await imports.create(old)
    return Journal.open(store, id)
  }
}

export function noSuchChat(id: string): InkfirstError {
  return new InkfirstError('not_found', `There is no chat "${id}"`)
}
