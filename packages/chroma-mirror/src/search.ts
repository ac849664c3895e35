import type { ChatFilter, Hit } from '@inkfirst/core'
import type { Where } from 'chromadb'
import { chatsPassing } from './chats.ts'
import type { Span } from './chunk.ts'
import type { ChunkFields } from './chunks.ts'
import type { Collections } from './collections.ts'
import { allOf, slices } from './values.ts'

/** Each is a variable in the server's SQL, which takes 32,766. */
const CHATS_PER_QUERY = 10_000

/** The span is that of the item's best chunk, and the snippet is that chunk, or '' if no text is stored. */
export interface ChromaHit extends Hit, Span {
  /** Smaller is nearer. With the default model it is the cosine distance, from 0 to 2. */
  distance: number
}

export async function search(
  db: Collections,
  vector: number[],
  { since, until, limit, ...filter }: ChatFilter & { limit: number },
): Promise<ChromaHit[]> {
  const chats = await chatsPassing(db, filter)
  const hits: ChromaHit[] = []
  for (const group of chats ? slices(chats, CHATS_PER_QUERY) : [undefined]) {
    const where = allOf(
      group && { chat: { $in: group } },
      since !== undefined && { time: { $gte: Math.ceil(since) } },
      until !== undefined && { time: { $lt: Math.ceil(until) } },
    )
    hits.push(...(await nearestItems(db, vector, where, limit)))
  }
  return hits.sort((a, b) => a.distance - b.distance).slice(0, limit)
}

/** One long message can fill a whole answer with its chunks, so this asks again without the items that it has. */
async function nearestItems(
  db: Collections,
  vector: number[],
  filter: Where | undefined,
  limit: number,
): Promise<ChromaHit[]> {
  const found = new Map<string, ChromaHit>()
  const nResults = limit * 3
  while (found.size < limit) {
    const where = allOf(filter, found.size > 0 && { key: { $nin: [...found.keys()] } })
    const answer = await db.timed(db.chunks.query<ChunkFields>({ queryEmbeddings: [vector], nResults, where }))
    const [rows, before] = [answer.rows()[0] ?? [], found.size]
    for (const { metadata, document, distance } of rows) {
      // A chunk that is being deleted comes without its fields.
      if (!metadata || found.has(metadata.key)) continue
      const { key, chat, item, start, end } = metadata
      found.set(key, { chat, item, snippet: document ?? '', start, end, distance: distance! })
    }
    if (rows.length < nResults || found.size === before) break
  }
  return [...found.values()]
}
