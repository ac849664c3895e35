import { type ErrorInfo, errorInfo, hasCode } from '@inkfirst/core'
import type { Logs } from '../notifying-store.ts'
import type { OpenChats } from '../owner/open-chats.ts'
import { hasJournal } from '../read/has-journal.ts'
import type { Sources } from '../read/sources.ts'
import { EVERY_CHAT } from '../scope.ts'
import type { Found, Imports } from './imports.ts'

type Outcome = { id: string; error?: undefined } | { id?: undefined; error: ErrorInfo }
/** `left` is how many more files were found at the same path. */
export type ImportResult = { path: string; left: number } & Outcome

interface Parts {
  store: Logs
  imports: Imports
  chats: OpenChats
  sources: Sources
}

/** Imports the old chats at some paths, or with none, all that are on offer. One that has a journal is caught up. */
export async function* importFiles(parts: Parts, paths: string[]): AsyncGenerator<ImportResult> {
  for (const path of paths.length ? paths : [undefined]) {
    try {
      const found = await parts.imports.under(path)
      for (const [index, old] of found.entries()) {
        const outcome = await parts.chats.inOrder(old.id, () => importOne(parts, old, path !== undefined))
        if (outcome) yield { path: old.path, left: found.length - index - 1, ...outcome }
      }
    } catch (error) {
      if (path === undefined) throw error
      yield { path, left: 0, error: errorInfo(error) }
    }
  }
}

/** Undefined for a chat that was deleted after it was found. Only naming its path brings one back. */
async function importOne(
  { store, imports, sources }: Parts,
  old: Found,
  isNamed: boolean,
): Promise<Outcome | undefined> {
  try {
    if (await hasJournal(store, old.id)) await sources.inOrder(old.id, EVERY_CHAT)
    else await imports.create(old, { evenIfRemoved: isNamed })
    return { id: old.id }
  } catch (error) {
    return hasCode(error, 'not_found') ? undefined : { error: errorInfo(error) }
  }
}
