import type { ItemRow } from '@inkfirst/core'
import { chunk, type Span } from './chunk.ts'
import { batchSize, type Collections } from './collections.ts'
import { allOf, digest, slices } from './values.ts'

export type ChunkFields = {
  chat: string
  item: number
  /** The chat and the item in one, for a search to leave out what it has found. */
  key: string
  start: number
  end: number
  /** `false` passes no date filter, and replaces a time that the item had before. */
  time: number | false
}

export interface Chunk {
  /** Includes a hash of the text, so a stored id needs no new embedding, and a repeated passage is kept once. */
  id: string
  text: string
  fields: ChunkFields
}

export function keeps({ kind, text }: ItemRow): boolean {
  return (kind === 'user' || kind === 'text') && text.trim() !== ''
}

export function chunksOf(chat: string, item: ItemRow): Chunk[] {
  const key = `${item.id}:${chat}`
  const chunks = new Map<string, Chunk>()
  for (const span of keeps(item) ? chunk(item.text) : []) {
    const text = passageOf(item, span)
    const id = chunkId(key, text)
    if (chunks.has(id)) continue
    chunks.set(id, { id, text, fields: { chat, item: item.id, key, ...span, time: item.time ?? false } })
  }
  return [...chunks.values()]
}

/** Chroma refuses half a surrogate pair, and a NUL ends the text for its full-text index. */
export function passageOf({ text }: ItemRow, { start, end }: Span): string {
  return text.slice(start, end).toWellFormed().replaceAll('\0', ' ')
}

export const chunkId = (key: string, passage: string): string => `${key}:${digest(passage)}`

export const itemOf = (id: string): number => Number(id.split(':', 1)[0])

/** The ids of a chat's chunks, or only of its items from `from` on. */
export async function chunkIds(db: Collections, chat: string, from?: number): Promise<string[]> {
  const where = allOf({ chat }, from !== undefined && { item: { $gte: from } })
  return (await db.timed(db.chunks.get({ where, include: [] }))).ids
}

export async function removeChunks(db: Collections, all: string[]): Promise<void> {
  if (all.length > 0) await db.beforeDelete()
  for (const ids of slices(all, await batchSize(db))) await db.timed(db.chunks.delete({ ids }))
}
