import { randomUUID } from 'node:crypto'
import type { ChatFilter, ChatRow, Journals } from '@inkfirst/core'
import { batchSize, type Collections } from './collections.ts'
import { POSITION_ID } from './position.ts'
import { allOf, digest, slices } from './values.ts'

/** A chat's one record. Its folder and metadata are here alone, so changing them rewrites no chunk. */
export interface ChatRecord extends Record<string, string> {
  cursor: string
  /** New at each purge, so that a writer notices one even if the cursor has come back to the same value. */
  life: string
  /** The cursor of a batch that was begun and not finished, or ''. */
  goal: string
}

const FIELD = 'field:'
const PAGE = 5000

const idOf = ({ chunks }: Collections, chat: string): string => `${chunks.id}:${chat}`
const chatOf = (id: string): string => id.slice(id.indexOf(':') + 1)

export async function readChat(db: Collections, chat: string): Promise<ChatRecord | undefined> {
  const { metadatas } = await db.timed(db.chats.get<ChatRecord>({ ids: [idOf(db, chat)], include: ['metadatas'] }))
  return metadatas[0] ?? undefined
}

/** Chroma merges these into the fields that the record has. */
export function writeChat(db: Collections, chat: string, fields: Record<string, string>): Promise<void> {
  const metadatas = [{ ...fields, chunks: db.chunks.id }]
  return db.timed(db.chats.upsert({ ids: [idOf(db, chat)], embeddings: [[0]], metadatas }))
}

/** Records that the chat may have chunks but has no valid cursor, so that the feed purges and replays it. */
export async function markUnfinished(db: Collections, chat: string): Promise<ChatRecord> {
  const record = { cursor: '', life: randomUUID(), goal: '' }
  await writeChat(db, chat, record)
  return record
}

export async function removeChat(db: Collections, chat: string): Promise<void> {
  await db.timed(db.chats.delete({ ids: [idOf(db, chat)] }))
}

/** A batch that was cut short can be taken up again, unless the journal has since lost the lines that it came from. */
export async function trustedCursor(chat: string, record: ChatRecord, journals?: Journals): Promise<string> {
  return record.goal && journals && !(await journals.has(chat, record.goal)) ? '' : record.cursor
}

/** Lists the ids first, because paging by offset would skip a chat whenever another is purged meanwhile. */
export async function readCursors(db: Collections, journals?: Journals): Promise<Map<string, string>> {
  const all = await db.timed(db.chats.get({ where: { chunks: db.chunks.id }, include: [] }))
  return cursorsOf(db, all.ids.map(chatOf), journals)
}

export async function cursorsOf(db: Collections, chats: string[], journals?: Journals): Promise<Map<string, string>> {
  const cursors = new Map<string, string>()
  for (const some of slices(chats, PAGE)) {
    const ids = some.map((chat) => idOf(db, chat))
    const page = await db.timed(db.chats.get<ChatRecord>({ ids, include: ['metadatas'] }))
    for (const { id, metadata } of page.rows())
      cursors.set(chatOf(id), await trustedCursor(chatOf(id), metadata!, journals))
  }
  return cursors
}

/** Removes the records whose collection of chunks was deleted. */
export async function sweepChats(db: Collections): Promise<void> {
  const { ids: found } = await db.timed(db.chats.get({ where: { chunks: { $ne: db.chunks.id } }, include: [] }))
  const others = found.filter((id) => id !== POSITION_ID)
  if (others.length === 0) return
  // They could also belong to a collection that has just replaced ours. In that case this throws.
  await db.timed(db.chunks.count())
  for (const ids of slices(others, await batchSize(db))) await db.timed(db.chats.delete({ ids }))
}

/** The hashed fields that a search's filter is compared with. The client can't remove a field, so one that is gone is blanked. */
export function filterFields(
  { project, metadata }: Partial<Pick<ChatRow, 'project' | 'metadata'>>,
  old: Record<string, string> = {},
): Record<string, string> {
  const fields: Record<string, string> = project === undefined ? {} : { project: digest(project) }
  if (!metadata) return fields
  for (const key of Object.keys(old)) if (key.startsWith(FIELD)) fields[key] = ''
  for (const [name, value] of Object.entries(metadata)) fields[FIELD + digest(name)] = digest(value ?? null)
  return fields
}

/** The chats that pass a filter, or undefined if it lets all pass. */
export async function chatsPassing(db: Collections, filter: ChatFilter): Promise<string[] | undefined> {
  const chat = filter.chat?.toWellFormed()
  const conditions = Object.entries(filterFields(filter)).map(([key, value]) => ({ [key]: value }))
  if (conditions.length === 0) return chat === undefined ? undefined : [chat]
  const where = allOf({ chunks: db.chunks.id }, ...conditions)
  const ids = chat === undefined ? undefined : [idOf(db, chat)]
  return (await db.timed(db.chats.get({ ids, where, include: [] }))).ids.map(chatOf)
}
