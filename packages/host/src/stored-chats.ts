import { type ChatView, type ErrorInfo, errorInfo, hasCode, loadState, type Store } from '@inkfirst/core'
import { needsRecovery } from './decide/recover.ts'
import type { Found, Imports } from './imports.ts'
import { syncedEnd } from './journal.ts'
import type { OpenChats } from './open-chats.ts'

type Outcome = { id: string; error?: undefined } | { id?: undefined; error: ErrorInfo }
/** `left` is how many more files were found at the same path. */
export type ImportResult = { path: string; left: number } & Outcome

/** Work on chats that needn't stay open, and that another process may have open. */
export class StoredChats {
  constructor(
    private readonly store: Store,
    private readonly imports: Imports,
    private readonly chats: OpenChats,
  ) {}

  /** A file that is no journal still counts, so that it can be deleted. */
  async has(id: string): Promise<boolean> {
    try {
      await this.store.read(id).last()
      return true
    } catch (error) {
      if (hasCode(error, 'invalid_id')) throw error
      return !hasCode(error, 'not_found')
    }
  }

  /** Reads without the lock, unless the chat must first be imported, caught up or recovered. */
  async view(id: string): Promise<ChatView> {
    const reader = this.store.read(id)
    // Its writer may be another process, or have died before its fsync.
    const onDisk = async (): Promise<ChatView> => ({ ...(await loadState(reader, await syncedEnd(reader))), reader })
    if (!this.chats.peek(id) && (await this.has(id))) {
      const stored = await onDisk()
      if (!needsRecovery(stored.state) && !(await this.imports.growth(stored.state))) return stored
    }
    await this.chats.visit(id)
    return this.chats.peek(id)?.journal.latest() ?? onDisk()
  }

  async *import(paths: string[]): AsyncGenerator<ImportResult> {
    for (const path of paths.length ? paths : [undefined]) {
      try {
        const found = await this.imports.under(path)
        for (const [index, old] of found.entries())
          yield { path: old.path, left: found.length - index - 1, ...(await this.#import(old)) }
      } catch (error) {
        if (path === undefined) throw error
        yield { path, left: 0, error: errorInfo(error) }
      }
    }
  }

  async #import(old: Found): Promise<Outcome> {
    try {
      await ((await this.has(old.id)) ? this.view(old.id) : this.imports.create(old))
      return { id: old.id }
    } catch (error) {
      return { error: errorInfo(error) }
    }
  }
}
