import { InkfirstError, type ItemRow, type MirrorBatch } from '@inkfirst/core'
import type { Connection } from './connection.ts'
import { identifierParts, indexed } from './words.ts'

export interface StoredItem {
  key: number
  kind: string
  name: string | null
  input: string | null
  text: string
}

/** All that a search can find in an item. */
export function searchedText({ name, input, text }: Omit<StoredItem, 'key' | 'kind'>): string {
  return name === null ? text : [name, ...stringsIn(JSON.parse(input ?? '{}')), text].join('\n')
}

function stringsIn(value: unknown): string[] {
  return typeof value === 'object' ? Object.values(value ?? {}).flatMap(stringsIn) : [`${value as string}`]
}

/** What was said ranks above thinking and tools. */
function columnsOf(item: Omit<StoredItem, 'key'>): [said: string, aside: string, parts: string] {
  const text = searchedText(item)
  const isAside = item.kind === 'tool' || item.kind === 'thinking'
  return [isAside ? '' : indexed(text), isAside ? indexed(text) : '', identifierParts(text)]
}

export function applyBatch(db: Connection, chat: string, batch: MirrorBatch): void {
  const { after, cursor, dropFrom, items = [], turns = [], usage = [] } = batch
  const stored = db.sql<{ cursor: string }>('SELECT cursor FROM chats WHERE id = ?').get(chat)
  if (stored?.cursor !== after) throw new InkfirstError('conflict', `The mirror's cursor for "${chat}" has moved`)
  if (dropFrom !== undefined) dropRows(db, chat, dropFrom)

  const newest = db.sql<{ id: number | null }>('SELECT max(id) AS id FROM items WHERE chat = ?').get(chat)!.id ?? -1
  for (const item of items) if (item.id > newest || !isKept(db, chat, item)) insertItem(db, chat, item)
  for (const { id, outcome } of turns) db.sql('REPLACE INTO turns VALUES (?, ?, ?)').run(chat, id, outcome)
  for (const { id, turn, model, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd } of usage) {
    const counts = [inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd]
    db.sql('REPLACE INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)').run(chat, id, turn, model, counts)
  }

  db.sql('INSERT INTO chats (id, cursor) VALUES (?, ?) ON CONFLICT DO UPDATE SET cursor = excluded.cursor').run(
    chat,
    cursor,
  )
  const { title, agent, project, archived, metadata } = batch.chat ?? {}
  const changes = {
    title,
    agent,
    project,
    archived: archived === undefined ? undefined : Number(archived),
    metadata: metadata && JSON.stringify(metadata),
  }
  for (const [column, value] of Object.entries(changes)) {
    if (value !== undefined) db.sql(`UPDATE chats SET ${column} = ? WHERE id = ?`).run(value, chat)
  }
  const lastTime = 'SELECT time FROM items WHERE chat = chats.id AND time NOTNULL ORDER BY id DESC LIMIT 1'
  db.sql(`UPDATE chats SET updated = coalesce((${lastTime}), 0) WHERE id = ?`).run(chat)
}

export function purgeChat(db: Connection, chat: string): void {
  dropRows(db, chat, -Infinity)
  db.sql('DELETE FROM usage WHERE chat = ?').run(chat)
  db.sql('DELETE FROM chats WHERE id = ?').run(chat)
}

function insertItem(db: Connection, chat: string, item: ItemRow): void {
  const { id, turn, parent, kind, status = 'done', time, name = null, text } = item
  const input = item.input ? JSON.stringify(item.input) : null
  const insert = db.sql('INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
  const key = insert.run(chat, id, turn, parent, kind, status, time, name, input, text).lastInsertRowid
  db.sql('INSERT INTO words (rowid, said, aside, parts) VALUES (?, ?, ?, ?)').run(
    key,
    columnsOf({ kind, name, input, text }),
  )
}

/** A message comes again when its delivery is known. If its words are the same, the index is left alone. */
function isKept(db: Connection, chat: string, item: ItemRow): boolean {
  const { id, turn, parent, kind, status = 'done', time, text } = item
  const same = 'chat = ? AND id = ? AND kind = ? AND text = ? AND name ISNULL'
  const update = db.sql(`UPDATE items SET turn = ?, parent = ?, status = ?, time = ? WHERE ${same}`)
  if (!item.name && update.run(turn, parent, status, time, chat, id, kind, text).changes) return true
  dropItems(db, chat, id, id)
  return false
}

function dropRows(db: Connection, chat: string, from: number): void {
  dropItems(db, chat, from, Infinity)
  db.sql('DELETE FROM turns WHERE chat = ? AND id >= ?').run(chat, from)
}

/** The index keeps no text, so it must be told which words to forget. */
function dropItems(db: Connection, chat: string, from: number, to: number): void {
  const some = 'SELECT key FROM items WHERE chat = ? AND id BETWEEN ? AND ? ORDER BY id LIMIT 200'
  const take = db.sql<StoredItem>(`DELETE FROM items WHERE key IN (${some}) RETURNING key, kind, name, input, text`)
  const forget = db.sql(`INSERT INTO words (words, rowid, said, aside, parts) VALUES ('delete', ?, ?, ?, ?)`)
  for (let items; (items = take.all(chat, from, to)).length > 0;) {
    for (const item of items) forget.run(item.key, columnsOf(item))
  }
}
