import { randomUUID } from 'node:crypto'
import {
  type Agent,
  type Answer,
  type AppEvent,
  type ChangeListener,
  type Content,
  type HistoryMessage,
  type Importer,
  InkfirstError,
  type Item,
  type PageQuery,
  readHistory,
  readItems,
  type Snapshot,
  type Store,
  textOf,
  type Update,
} from '@inkfirst/core'
import { ChatFilter, chatTitle, parse, snapshotOf } from '@inkfirst/core/internal'
import { z } from 'zod'
import { Audience } from './audience.ts'
import { Catalog, type ChatList, type ChatSummary } from './catalog.ts'
import { agentNamed, type Agents, type Chat } from './chat.ts'
import { answer } from './decide/answer.ts'
import type { Draft } from './decide/draft.ts'
import { editWaiting, resumeQueue, withdraw } from './decide/queue.ts'
import { knowsSend, send, type Send } from './decide/send.ts'
import { follow, type FollowOptions, readSnapshot } from './follow.ts'
import { forgetSessions } from './forget.ts'
import { Imports } from './imports.ts'
import * as input from './input.ts'
import { itemAt, lastLines, type LinePreview } from './lines.ts'
import { noSuchChat, OpenChats } from './open-chats.ts'
import { forkEvents, messageBefore } from './rewind.ts'
import { type Scope, type ScopedHost, within } from './scope.ts'
import { settled } from './settled.ts'
import { type ImportResult, StoredChats } from './stored-chats.ts'
import { tellingStore } from './telling-store.ts'

export interface HostOptions {
  store: Store
  agents: Record<string, Agent>
  importers?: Importer[]
  /** Told of every change, so that it can keep mirrors in step: see `@inkfirst/mirror-feed`. */
  feed?: ChangeListener
  /** A quiet chat is closed after this long, which frees its agent, lock and memory. Default five minutes. */
  idleMs?: number
  /** Told of failures that no call is waiting for, such as a full disk. Default `console.error`. */
  onError?: (error: unknown) => void
}

export interface AgentInfo {
  name: string
  label: string
  goals: boolean
  /** What to do, if it can't run. */
  problem?: string
}

export interface Export {
  /** Without items. */
  snapshot: Snapshot
  items(): AsyncIterable<Item>
  history(): Promise<HistoryMessage[]>
}

export function createHost(options: HostOptions): Host {
  return new Host(options)
}

/** Every call that writes resolves once its lines are on disk. */
export class Host {
  readonly #store: Store
  readonly #agents: Agents
  readonly #audience = new Audience()
  readonly #imports: Imports
  readonly #chats: OpenChats
  readonly #catalog: Catalog
  readonly #stored: StoredChats
  readonly #recovered: Promise<unknown>
  #checking?: Promise<AgentInfo[]>

  constructor(options: HostOptions) {
    const { agents, importers = [], feed, idleMs = 300_000, onError = console.error } = options
    const store = feed ? tellingStore(options.store, feed) : options.store
    this.#store = store
    this.#agents = new Map(Object.entries(agents))
    this.#imports = new Imports(store, importers)
    this.#chats = new OpenChats({
      store,
      agents: this.#agents,
      imports: this.#imports,
      audience: this.#audience,
      feed,
      idleMs,
      onError,
    })
    this.#catalog = new Catalog(store, this.#imports, this.#chats)
    this.#stored = new StoredChats(store, this.#imports, this.#chats)
    const parts = [options.store, ...Object.values(agents)]
    this.#recovered = Promise.all(parts.map(async (part) => part.recover?.())).catch(onError)
  }

  /** Calls at the same time share one check, since that may start each agent's program. */
  async agents(): Promise<AgentInfo[]> {
    this.#chats.checkOpen()
    const describe = async ([name, agent]: [string, Agent]): Promise<AgentInfo> => {
      return { name, label: agent.label, goals: agent.goals ?? false, problem: await agent.problem?.() }
    }
    this.#checking ??= Promise.all([...this.#agents].map(describe)).finally(() => (this.#checking = undefined))
    return this.#checking
  }

  async create(chat: input.CreateInput): Promise<{ id: string }> {
    this.#chats.checkOpen()
    const { id = randomUUID(), cwd = process.cwd(), ...settings } = parse(input.CreateInput, chat, 'chat')
    agentNamed(this.#agents, settings.agent)
    await this.#store.create(id, [{ type: 'settings', ...settings, cwd }])
    return { id }
  }

  async list(query: input.ListInput = {}): Promise<ChatList> {
    return this.#catalog.list(parse(input.ListInput, query, 'query'))
  }

  /** It opens and imports nothing. */
  summary(id: string): Promise<Omit<ChatSummary, 'modified'>> {
    return this.#catalog.summary(id)
  }

  /** The same host with only the chats whose metadata has these values, for an app with many users. */
  within(scope: Scope): ScopedHost {
    return within(this, parse(ChatFilter.shape.metadata.unwrap(), scope, 'scope'))
  }

  /** The journal's last lines, and the `seq` up to which it is on disk. */
  async lines(id: string, limit = 50): Promise<{ lines: LinePreview[]; synced: number }> {
    const { view, syncedSeq } = (await this.#chats.read(id)).journal
    return { lines: await lastLines(view, parse(input.Limit, limit, 'limit')), synced: syncedSeq }
  }

  async read(id: string, query: PageQuery = {}): Promise<Snapshot> {
    const page = parse(input.PageInput, query, 'query')
    const { journal } = await this.#chats.read(id)
    return readSnapshot(id, await journal.latest(), journal.failure, page)
  }

  /** One item, with all of a long output. */
  async item(id: string, item: number): Promise<Item> {
    return itemAt(await (await this.#chats.read(id)).journal.latest(), parse(z.number(), item, 'item'))
  }

  /** Rejects if the chat can't be opened. The updates end when the signal aborts, or the host closes. */
  async follow(id: string, options: FollowOptions = {}): Promise<AsyncIterable<Update>> {
    await this.#chats.read(id)
    return follow(id, async () => (await this.#chats.read(id)).journal, this.#audience, options)
  }

  /** Resolves once the chat is no longer `working`. */
  settled(id: string, { signal }: { signal?: AbortSignal } = {}): Promise<Snapshot> {
    return settled(this, id, signal)
  }

  async send(id: string, message: input.SendInput): Promise<void> {
    const parsed = sendOf(message)
    await this.#change(id, (chat) => chat.send(parsed))
  }

  /** Interrupts in this tick, whatever becomes of its write. It never waits for a chat to open. */
  async stop(id: string, which: input.StopInput = {}): Promise<void> {
    const turn = parse(input.StopInput, which, 'stop').turn ?? undefined
    const opening = this.#chats.opening(id)
    const chat = this.#chats.peek(id)
    chat?.stop(turn)
    // A send that waits for the same opening goes first, and is withdrawn.
    if (opening) opening.then((opened) => opened.stop(turn)).catch(() => {})
    else if (chat) await chat.journal.latest()
    else if (!(await this.#stored.has(id)) && !(await this.#imports.find(id))) throw noSuchChat(id)
  }

  async answer(id: string, prompt: number, given: Answer): Promise<void> {
    const parsed = parse(input.AnswerInput, given, 'answer')
    await this.#write(id, (draft) => answer(draft, prompt, parsed))
  }

  /** Changes a waiting message's content, its place in the queue, or both. */
  async editWaiting(id: string, send: string, change: input.EditInput): Promise<void> {
    const { index, ...body } = parse(input.EditInput, change, 'change')
    const content = index === undefined || body.text !== undefined || body.content ? input.contentOf(body) : undefined
    await this.#write(id, (draft) => editWaiting(draft, send, { content, index }))
  }

  async withdraw(id: string, send: string): Promise<{ text: string; content: Content }> {
    let content: Content = []
    await this.#write(id, (draft) => (content = withdraw(draft, send).content))
    return { text: textOf(content), content }
  }

  resumeQueue(id: string): Promise<void> {
    return this.#write(id, resumeQueue)
  }

  /** Renames or archives at any time. Another agent, folder or options need a quiet chat. */
  async update(id: string, changes: input.UpdateInput): Promise<void> {
    const settings = parse(input.UpdateInput, changes, 'settings')
    if (settings.agent !== undefined) agentNamed(this.#agents, settings.agent)
    await this.#write(id, (draft, chat) => {
      if (settings.agent ?? settings.cwd ?? settings.options) checkQuiet(chat)
      // One agent's model and modes mean nothing to another.
      const isSwitch = settings.agent !== undefined && settings.agent !== draft.state.settings.agent
      draft.add({ type: 'settings', ...(isSwitch && { options: {} }), ...settings })
    })
  }

  async setGoal(id: string, text: string | null): Promise<void> {
    const goal = parse(input.Goal, text, 'goal')
    await this.#write(id, (draft, { agent, isChangingRun }) => {
      if (!agent.goals) throw new InkfirstError('unsupported', `${agent.label} has no goals`)
      if (isChangingRun) throw new InkfirstError('busy', 'The agent is stopping. Set the goal when the chat is idle')
      draft.add({ type: 'settings', goal })
    })
  }

  /**
   * Takes back an item and all after it. Their lines stay in the file. A `message` is sent in the same write, so one that
   * is refused, or was sent already, takes nothing back.
   */
  async rewind(id: string, item: number, message?: input.SendInput): Promise<void> {
    const from = parse(z.number(), item, 'item')
    const next = message && sendOf(message)
    const view = await this.#chats.write(id, (chat) => chat.journal.latest())
    if (message && knowsSend(view.state, message.id)) return this.send(id, message)
    const last = await messageBefore(view, from)
    await this.#write(id, (draft, chat) => {
      if (!next || !knowsSend(draft.state, next.id)) {
        checkQuiet(chat)
        if (draft.state.last !== view.state.last) throw new InkfirstError('conflict', 'The chat went on meanwhile')
        draft.add({ type: 'rewind', from, last })
      }
      // It waits in the queue until the session that the rewind outdated is gone.
      if (next) send(draft, next, chat.agent, false)
    })
  }

  clear(id: string): Promise<void> {
    return this.#write(id, (draft, chat) => {
      checkQuiet(chat)
      draft.add({ type: 'clear' })
    })
  }

  /** A new chat with this one's items before `before`, or with all of them. */
  async fork(id: string, options: input.ForkInput = {}): Promise<{ id: string }> {
    const { id: forkId = randomUUID(), before = Infinity, ...changes } = parse(input.ForkInput, options, 'fork')
    if (changes.agent !== undefined) agentNamed(this.#agents, changes.agent)
    const view = await (await this.#chats.read(id)).journal.latest()
    const { agent, cwd, options: agentOptions, metadata } = view.state.settings
    const kept = { agent, cwd, metadata, options: (changes.agent ?? agent) === agent ? agentOptions : undefined }
    await this.#store.create(
      forkId,
      forkEvents(view, before, { ...kept, title: `${chatTitle(view.state)} (fork)`, ...changes }),
    )
    return { id: forkId }
  }

  /** Writes an app's own event into the chat's one order. */
  async append(id: string, event: AppEvent): Promise<void> {
    const parsed = parse(input.AppEventInput, event, 'event', 'invalid_event')
    await this.#write(id, (draft) => {
      draft.add(parsed)
      draft.seal()
    })
  }

  /** Erases the journal. The provider's own files are not touched. */
  async remove(id: string): Promise<void> {
    this.#chats.checkOpen()
    await this.#chats.close(id, async () => {
      const isOffered = (await this.#imports.offered()).some((old) => old.id === id)
      const isKnown = isOffered || (await this.#stored.has(id))
      if (isKnown) await forgetSessions(this.#store.read(id), this.#agents)
      // Also for one that seems gone: an earlier try may have failed before it was gone from the disk.
      await this.#store.remove(id, { remember: isOffered })
      if (!isKnown) throw noSuchChat(id)
      this.#audience.deleted(id)
    })
  }

  /** Imports files and folders, by default all that the importers find. One bad file doesn't hold up the rest. */
  import(paths: string[] = []): AsyncIterable<ImportResult> {
    return this.#stored.import(paths)
  }

  /** The whole chat. It works while another process has the chat open. */
  async export(id: string): Promise<Export> {
    const view = await this.#stored.view(id)
    const snapshot = snapshotOf(id, view, { items: [], older: false, newer: false })
    return { snapshot, items: () => readItems(view), history: () => readHistory(view) }
  }

  /** Keeps partial text, and leaves no child process and no lock. */
  async close(): Promise<void> {
    await Promise.all([this.#chats.closeAll(), this.#recovered, this.#checking?.catch(() => {})]).finally(() =>
      this.#audience.end(),
    )
  }

  async #change(id: string, act: (chat: Chat) => void): Promise<void> {
    await this.#chats.write(id, (chat) => {
      act(chat)
      return chat.journal.released()
    })
  }

  #write(id: string, decide: (draft: Draft, chat: Chat) => void): Promise<void> {
    return this.#change(id, (chat) => chat.write((draft) => decide(draft, chat)))
  }
}

function sendOf(message: input.SendInput): Send {
  const { id, metadata, ...body } = parse(input.SendInput, message, 'message')
  return { id, content: input.contentOf(body), metadata }
}

function checkQuiet(chat: Chat): void {
  if (!chat.isQuiet) throw new InkfirstError('busy', 'The chat is working. Stop it, or wait until it is idle')
}
