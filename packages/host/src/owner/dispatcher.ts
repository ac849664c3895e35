import { type ChatEvent, hasCode, InkfirstError } from '@inkfirst/core'
import type { Settings } from '@inkfirst/core/internal'
import type { Logs } from '../notifying-store.ts'
import type { Agents, Chat } from './chat.ts'
import { type Command, decide, lookUp, type Lookup, type WriteCommand } from '../commands.ts'
import { recover } from '../decide/recover.ts'
import { stop } from '../decide/stop.ts'
import { forgetSessions } from './forget.ts'
import type { Imports } from '../import/imports.ts'
import type { OpenChats } from './open-chats.ts'
import { type Caller, checkWithin, isLimited, isWithin, noSuchChat, type Scope } from '../scope.ts'
import { hasJournal } from '../read/has-journal.ts'

export interface DispatcherOptions {
  store: Logs
  agents: Agents
  chats: OpenChats
  imports: Imports
}

type Events = Iterable<ChatEvent> | AsyncIterable<ChatEvent>

/** A command that has been written. The next one needn't wait for its fsync, so that is handed back unawaited. */
interface Written extends Lookup {
  released?: Promise<unknown>
}

/**
 * Runs every write. One chat's commands take effect in the order of their calls, whatever each must wait for, and the
 * caller's scope is checked against the state that the command changes.
 */
export class Dispatcher {
  constructor(private readonly options: DispatcherOptions) {}

  /** Resolves once the command's lines are on disk. */
  async run(id: string, command: Command, caller: Caller): Promise<Lookup> {
    if (command.type === 'stop') return this.#stop(id, command.turn, caller.scope).then(() => ({}))
    const { released, ...found } = await this.options.chats.inOrder(id, (): Written | Promise<Written> => {
      if (command.type === 'create') return this.#create(id, opening(command.settings), caller.scope).then(() => ({}))
      if (command.type === 'remove') return this.#remove(id, caller.scope).then(() => ({}))
      const chat = this.options.chats.writable(id)
      return chat ? this.#write(id, chat, command, caller) : this.#openAndWrite(id, command, caller)
    })
    await released
    return found
  }

  /** Makes a chat from lines that were copied from another, as a fork does. */
  createFrom(id: string, events: Events, scope: Scope): Promise<void> {
    return this.options.chats.inOrder(id, () => this.#create(id, events, scope))
  }

  #write(id: string, chat: Chat, command: WriteCommand, caller: Caller): Written | Promise<Written> {
    const write = (found: Lookup): Written => {
      chat.write((draft) => decide(draft, command, chat, caller, found))
      return { ...found, released: chat.journal.released() }
    }
    // Only a command changes a chat's metadata, and no other runs until this one is written.
    checkWithin(caller.scope, id, chat.journal.state)
    const found = lookUp(command, chat)
    return found instanceof Promise ? found.then(write) : write(found)
  }

  async #openAndWrite(id: string, command: WriteCommand, caller: Caller): Promise<Written> {
    const { chats, imports, store } = this.options
    const openAndWrite = async (): Promise<Written> =>
      this.#write(id, await chats.open(id, caller.scope), command, caller)
    const settings = command.type === 'send' ? command.create : undefined
    if (!settings || (await hasJournal(store, id)) || (await imports.find(id))) return openAndWrite()
    try {
      await this.#create(id, opening(settings), caller.scope)
    } catch (error) {
      // Another process made it meanwhile.
      if (hasCode(error, 'already_exists')) return openAndWrite()
      throw error
    }
    try {
      const written = await openAndWrite()
      await written.released
      return written
    } catch (error) {
      // A first message that is refused leaves no empty chat.
      await this.#remove(id, caller.scope).catch(() => {})
      throw error
    }
  }

  async #create(id: string, events: Events, scope: Scope): Promise<void> {
    const { chats, store } = this.options
    // A journal would hide the old chat of that id, which is not this caller's.
    if (isLimited(scope) && (await this.#isOld(id)))
      throw new InkfirstError('already_exists', 'A chat with this id already exists')
    await chats.closeIfReplaced(id)
    await store.create(id, events)
  }

  /** Interrupts what runs in this tick. Earlier calls that are still waiting may start a turn, so it also follows them. */
  async #stop(id: string, turn: number | undefined, scope: Scope): Promise<void> {
    const { chats } = this.options
    const chat = chats.peek(id)
    const mustWait = chats.hasCallsWaiting(id)
    if (mustWait && chat && isWithin(scope, chat.journal.state.settings.metadata)) chat.stop(turn)
    const stopped = chats.inOrder(id, () => this.#stopNow(id, turn, scope)).then(({ released }) => released)
    stopped.catch(() => {})
    // An import can take long. No host runs a chat that has no journal yet, so the Stop is sure to reach its turn.
    if (mustWait && !chat && !isLimited(scope) && (await this.#isOld(id))) return
    await stopped
  }

  #stopNow(id: string, turn: number | undefined, scope: Scope): Written | Promise<Written> {
    const chat = this.options.chats.peek(id)
    if (!chat?.journal.isOwned) return this.#stopUnowned(id, turn, scope).then(() => ({}))
    checkWithin(scope, id, chat.journal.state)
    chat.stop(turn)
    return { released: chat.journal.latest() }
  }

  /** Only the lock shows that no other host is running the chat, so this fails as `locked` if one has it. */
  async #stopUnowned(id: string, turn: number | undefined, scope: Scope): Promise<void> {
    if (!isLimited(scope) && (await this.#isOld(id))) return
    await this.options.chats.withLock(id, scope, (journal) =>
      journal.decide((draft) => {
        if (turn === undefined || turn === draft.state.turn) stop(draft, undefined)
        recover(draft, journal.tornTail)
      }),
    )
  }

  async #remove(id: string, scope: Scope): Promise<void> {
    const { agents, chats, imports, store } = this.options
    const isStored = await chats
      .withLock(id, scope, (journal) => forgetSessions(journal.reader, agents))
      .then(
        () => true,
        (error: unknown) => {
          // A file that is no journal can still be deleted, by a caller who needn't prove whose it is.
          if (isLimited(scope) || !hasCode(error, 'not_found', 'not_a_journal')) throw error
          return !hasCode(error, 'not_found')
        },
      )
    const isOffered = (await imports.offered()).some((old) => old.id === id)
    // Also for one that seems gone: an earlier try may have failed before it was gone from the disk.
    await store.remove(id, { remember: isOffered })
    if (!isOffered && !isStored) throw noSuchChat(id)
  }

  /** Whether the id is that of an old chat which has not been imported. */
  async #isOld(id: string): Promise<boolean> {
    return !(await hasJournal(this.options.store, id)) && (await this.options.imports.find(id)) !== undefined
  }
}

function opening(settings: Settings): Events {
  return [{ type: 'settings', ...settings }]
}
