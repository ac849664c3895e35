import { type ChatView, type ErrorInfo, errorInfo, hasCode, loadState, type Store } from '@inkfirst/core'
import type { Chat } from './chat.ts'
import { needsRecovery } from './decide/recover.ts'
import type { Found, Imports } from './imports.ts'
import { syncedEnd } from './journal.ts'
import type { OpenChats } from './open-chats.ts'
import { checkStoredWithin, checkWithin, EVERY_CHAT, type Scope } from './scope.ts'

type Outcome = { id: string; error?: undefined } | { id?: undefined; error: ErrorInfo }
/** `left` is how many more files were found at the same path. */
export type ImportResult = { path: string; left: number } & Outcome

/** A file that is no journal still counts, so that it can be deleted. */
export async function hasJournal(store: Store, id: string): Promise<boolean> {
  try {
    await store.read(id).last()
    return true
  } catch (error) {
    if (hasCode(error, 'invalid_id')) throw error
    return !hasCode(error, 'not_found')
  }
}

/** Work on chats that needn't stay open, and that another process may have open. */
export class StoredChats {
  constructor(
    private readonly store: Store,
    private readonly imports: Imports,
    private readonly chats: OpenChats,
  ) {}

  /** Reads without the lock, unless the chat must first be imported, caught up or recovered. */
  async view(id: string, scope: Scope): Promise<ChatView> {
    const source = await this.chats.inOrder<Chat | ChatView>(
      id,
      () => this.chats.readable(id) ?? this.#closedView(id, scope),
    )
    const view = 'journal' in source ? await source.journal.latest() : source
    checkWithin(scope, id, view.state)
    return view
  }

  async *import(paths: string[]): AsyncGenerator<ImportResult> {
    for (const path of paths.length ? paths : [undefined]) {
      try {
        const found = await this.imports.under(path)
        for (const [index, old] of found.entries()) {
          const outcome = await this.chats.inOrder(old.id, () => this.#import(old, path !== undefined))
          if (outcome) yield { path: old.path, left: found.length - index - 1, ...outcome }
        }
      } catch (error) {
        if (path === undefined) throw error
        yield { path, left: 0, error: errorInfo(error) }
      }
    }
  }

  /** Undefined for a chat that was deleted after it was found. Only naming its path brings one back. */
  async #import(old: Found, isNamed: boolean): Promise<Outcome | undefined> {
    try {
      if (!(await hasJournal(this.store, old.id))) await this.imports.create(old, { evenIfRemoved: isNamed })
      else if (!this.chats.peek(old.id)) await this.#closedView(old.id, EVERY_CHAT)
      return { id: old.id }
    } catch (error) {
      return hasCode(error, 'not_found') ? undefined : { error: errorInfo(error) }
    }
  }

  async #closedView(id: string, scope: Scope): Promise<ChatView> {
    await checkStoredWithin(scope, id, this.store)
    const reader = this.store.read(id)
    // Its writer may be another process, or have died before its fsync.
    const onDisk = async (): Promise<ChatView> => ({ ...(await loadState(reader, await syncedEnd(reader))), reader })
    if (await hasJournal(this.store, id)) {
      const stored = await onDisk()
      if (!needsRecovery(stored.state) && !(await this.imports.growth(stored.state))) return stored
    }
    try {
      await this.chats.open(id, scope)
      await this.chats.close(id)
    } catch (error) {
      // A chat that another process has open is that one's to recover and catch up.
      if (!hasCode(error, 'locked')) throw error
    }
    return onDisk()
  }
}
