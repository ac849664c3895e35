import { type ChangeListener, errorInfo, hasCode, InkfirstError, type Store } from '@inkfirst/core'
import type { Audience } from './audience.ts'
import { Chat, type ChatOptions } from './chat.ts'
import { noteReplacement, recover } from './decide/recover.ts'
import type { Imports } from './imports.ts'
import { Journal } from './journal.ts'
import { Lanes } from './lanes.ts'
import { checkStoredWithin, checkWithin, isLimited, noSuchChat, type Scope } from './scope.ts'

export interface OpenChatsOptions extends ChatOptions {
  store: Store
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

/**
 * The chats in memory. Each is opened once however many ask, and closed when it has been idle. Call the methods that
 * open or close a chat only inside `inOrder`, which keeps them apart.
 */
export class OpenChats {
  readonly #open = new Map<string, Open>()
  readonly #lanes = new Lanes()
  #closed = false

  constructor(private readonly options: OpenChatsOptions) {}

  /** Runs a task after the earlier ones of that chat, and in this tick if there are none. */
  inOrder<T>(id: string, task: () => T | Promise<T>): Promise<T> {
    this.checkOpen()
    return this.#lanes.run(id, task)
  }

  hasCallsWaiting(id: string): boolean {
    return this.#lanes.isBusy(id)
  }

  /** The chat if it is open, unless its file has been replaced since. */
  peek(id: string): Chat | undefined {
    const chat = this.#open.get(id)?.chat
    return chat?.journal.isReplaced ? undefined : chat
  }

  /** The chat if it is open, to be read. That keeps it from being closed as idle. */
  readable(id: string): Chat | undefined {
    this.#open.get(id)?.idleTimer.refresh()
    return this.peek(id)
  }

  /** The chat if it is open and takes writes. */
  writable(id: string): Chat | undefined {
    const chat = this.peek(id)
    return chat?.journal.failure ? undefined : chat
  }

  get all(): { id: string; written?: number }[] {
    return [...this.#open].map(([id, { written }]) => ({ id, written }))
  }

  /** Opens a chat that is closed, has failed or was replaced. It is imported, caught up and recovered first. */
  async open(id: string, scope: Scope): Promise<Chat> {
    const { imports, store } = this.options
    await checkStoredWithin(scope, id, store)
    const before = this.#open.get(id)?.chat
    const replaced = before?.journal.isReplaced ? before.journal : undefined
    // A failed chat stays readable until its journal is open again.
    await before?.close().catch(() => {})
    const journal = await this.#openJournal(id, scope, before !== undefined && !replaced).catch((error: unknown) => {
      if (before && (replaced || hasCode(error, 'locked', 'not_found'))) this.#lose(id)
      throw error
    })
    if (replaced && journal.head !== replaced.head) journal.tryDecide(noteReplacement)
    await imports.catchUp(id, journal).catch((error: unknown) => {
      const text = `The rest of the original conversation could not be imported. ${errorInfo(error).message}`
      journal.tryDecide((draft) => draft.add({ type: 'notice', reason: 'error', text }))
    })
    return this.#keepOpen(id, journal)
  }

  /** Closes the chat, and does some work on its journal under the lock, with no import and no agent. */
  async withLock(id: string, scope: Scope, work: (journal: Journal) => void | Promise<void>): Promise<void> {
    const { audience, store } = this.options
    const chat = this.peek(id)
    if (chat?.journal.isOwned) checkWithin(scope, id, chat.journal.state)
    else await checkStoredWithin(scope, id, store)
    const replaced = chat ? undefined : this.#open.get(id)?.chat.journal
    await this.close(id).catch(this.options.onError)
    const journal = await Journal.open(store, id).catch((error: unknown) => {
      throw hasCode(error, 'not_found') ? noSuchChat(id) : error
    })
    const { head } = journal
    try {
      checkWithin(scope, id, journal.state)
      if (replaced && head !== replaced.head) journal.tryDecide(noteReplacement)
      await work(journal)
    } finally {
      await journal.close()
    }
    if (journal.head === head) return
    audience.resync(id)
    void this.#tellFeed(id, journal)
  }

  async close(id: string): Promise<void> {
    await this.#drop(id)?.close()
  }

  async closeIfReplaced(id: string): Promise<void> {
    if (!this.peek(id)) await this.close(id)
  }

  async closeAll(): Promise<void> {
    this.#closed = true
    const ids = new Set([...this.#open.keys(), ...this.#lanes.busy])
    const results = await Promise.allSettled([...ids].map((id) => this.#lanes.run(id, () => this.close(id))))
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }

  checkOpen(): void {
    if (this.#closed) throw new InkfirstError('closed', 'The host is closed')
  }

  #drop(id: string): Chat | undefined {
    const open = this.#open.get(id)
    this.#open.delete(id)
    clearTimeout(open?.idleTimer)
    return open?.chat
  }

  /** The chat in memory is gone from the store, or another host has taken it. */
  #lose(id: string): void {
    this.#drop(id)
    this.options.audience.resync(id)
    void this.options.feed?.changed(id).catch(this.options.onError)
  }

  async #openJournal(id: string, scope: Scope, isRetry: boolean): Promise<Journal> {
    const { store, imports } = this.options
    try {
      return await Journal.open(store, id)
    } catch (error) {
      if (!isRetry && hasCode(error, 'open_failed')) return Journal.failed(store, id, error as Error)
      if (!hasCode(error, 'not_found')) throw error
    }
    // An old chat has no metadata, so it is within no scope.
    const old = isLimited(scope) ? undefined : await imports.find(id)
    if (!old) throw noSuchChat(id)
    await imports.create(old)
    return Journal.open(store, id)
  }

  async #keepOpen(id: string, journal: Journal): Promise<Chat> {
    const { audience, idleMs, onError } = this.options
    const closeIfIdle = (): void => {
      if (chat.isQuiet && !this.#lanes.isBusy(id)) this.#lanes.run(id, () => this.close(id)).catch(onError)
      else idleTimer.refresh()
    }
    const idleTimer = setTimeout(closeIfIdle, idleMs).unref()
    // Followers may still be on an earlier opening of this chat. They get no entry until they are told to catch up.
    let isOpen = false
    const chat: Chat = new Chat(journal, this.options, {
      changed: () => {
        idleTimer.refresh()
        const open = this.#open.get(id)
        if (open) open.written = Date.now()
        return this.#tellFeed(id, journal)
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
    journal.tryDecide((draft) => recover(draft, journal.tornTail))
    await journal.latest()
    void this.#tellFeed(id, journal)
    this.#drop(id)
    this.#open.set(id, { chat, idleTimer })
    isOpen = true
    audience.resync(id)
    return chat
  }

  #tellFeed(id: string, { view: { state, cursor }, failure }: Journal): Promise<void> | undefined {
    // A journal that could not be opened vouches for no line.
    const released = failure ? undefined : { seq: state.seq, cursor, inTurn: state.turnOpen }
    return this.options.feed?.changed(id, released).catch(this.options.onError)
  }
}
