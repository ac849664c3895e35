import { type ChatView, hasCode } from '@inkfirst/core'
import type { Chat } from './chat.ts'
import { takingTurnsIfLarge } from './large-reads.ts'
import type { OpenChats } from './open-chats.ts'
import { checkWithin, noSuchChat, type Scope } from './scope.ts'

/** A read starts again if its chat was deleted or replaced under it. Past this, the chat counts as gone. */
const MOST_TRIES = 3

/** One caller's reads of one chat. Each checks the scope against the very state that it reads from. */
export class ChatReads {
  constructor(
    private readonly chats: OpenChats,
    readonly id: string,
    readonly scope: Scope,
  ) {}

  async open(): Promise<Chat> {
    const { chats, id, scope } = this
    chats.checkOpen()
    const chat = chats.readable(id) ?? (await chats.inOrder(id, () => chats.readable(id) ?? chats.open(id, scope)))
    checkWithin(scope, id, chat.journal.state)
    return chat
  }

  /** Reads from the chat as it is once all that is written now has been released. */
  async latest<T>(read: (view: ChatView, chat: Chat) => Promise<T>): Promise<T> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const chat = await this.open()
      const view = await chat.journal.latest()
      const found = await this.from(chat, view, (limited) => read(limited, chat))
      if (found) return found.value
    }
    throw noSuchChat(this.id)
  }

  /** Undefined if the id has come to name another journal, or none, since what was read may then be another's. */
  async from<T>(chat: Chat, view: ChatView, read: (view: ChatView) => Promise<T>): Promise<{ value: T } | undefined> {
    const { chats, id } = this
    checkWithin(this.scope, id, view.state)
    const [result] = await Promise.allSettled([takingTurnsIfLarge(view, read)])
    if (chats.writable(id) !== chat && !(await isStillStored(view))) {
      await chats.inOrder(id, () => (chats.peek(id) === chat ? chats.close(id) : undefined))
      return undefined
    }
    if (result.status === 'rejected') throw result.reason
    return result
  }
}

async function isStillStored({ reader, cursor }: ChatView): Promise<boolean> {
  try {
    for await (const _ of reader.after(cursor, cursor)) break
    return true
  } catch (error) {
    if (hasCode(error, 'stale_cursor', 'not_found', 'not_a_journal')) return false
    throw error
  }
}
