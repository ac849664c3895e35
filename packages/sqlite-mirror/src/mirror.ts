import { resolve } from 'node:path'
import type { Mirror, Searchable } from '@inkfirst/core'
import type { Connection } from './connection.ts'
import { groupCommit } from './group-commit.ts'
import { MirrorFile } from './mirror-file.ts'
import { type ChatQuery, listChats, type ListedChat, search } from './queries.ts'
import { purgeChat, searchedText, type StoredItem } from './write.ts'

export interface SqliteMirrorOptions {
  /** How long a call may block its thread while another process has the lock. Default 0: it fails, and the feed retries. */
  busyMs?: number
  /** Told when the file turns out to be corrupt or gone. Have the feed `scan`, and it is filled again at once. */
  onReplaced?: () => void
}

export interface SqliteMirror extends Mirror, Searchable {
  /** Newest first. */
  chats(query?: ChatQuery): Promise<{ chats: ListedChat[]; next?: string }>
  /** An item's text, and for a tool its name and input too. */
  text(chat: string, item: number): Promise<string | undefined>
}

export function sqliteMirror(path: string, { busyMs = 0, onReplaced }: SqliteMirrorOptions = {}): SqliteMirror {
  const file = new MirrorFile(resolve(path), busyMs, onReplaced)
  const { apply, flush } = groupCommit(file)
  const read = async <T>(work: (db: Connection) => T): Promise<T> => file.use(work)
  const erase = async (work: (db: Connection) => void): Promise<void> => {
    flush()
    file.use((db) => db.write(() => work(db)))
    file.scrub()
  }
  return {
    lanes: 8,
    async cursors() {
      if (file.isScrubDue) file.scrub()
      return read((db) => new Map(db.sql<[string, string]>('SELECT id, cursor FROM chats').raw().all()))
    },
    apply,
    purge: (chat) => erase((db) => purgeChat(db, chat)),
    clear: () => erase((db) => db.reset()),
    itemIds: (chat) => read((db) => db.sql<number>('SELECT id FROM items WHERE chat = ?').pluck().all(chat)),
    search: (query) => read((db) => search(db, query)),
    chats: (query = {}) => read((db) => listChats(db, query)),
    async text(chat, id) {
      const sql = 'SELECT name, input, text FROM items WHERE chat = ? AND id = ?'
      const item = await read((db) => db.sql<StoredItem>(sql).get(chat, id))
      return item && searchedText(item)
    },
    async close() {
      flush()
      file.close()
    },
  }
}
