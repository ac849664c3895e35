import type { Mirror, Searchable } from '@inkfirst/core'
import { parse, SearchQuery } from '@inkfirst/core/internal'
import type { EmbeddingFunction } from 'chromadb'
import { apply, purge } from './apply.ts'
import { readCursors, sweepChats } from './chats.ts'
import { CHUNKING_VERSION } from './chunk.ts'
import { chunkIds, itemOf, keeps } from './chunks.ts'
import { type Collections, type Layout, openCollections } from './collections.ts'
import { Connection, type ConnectionOptions, type Link } from './connection.ts'
import { embed, identityOf } from './embedding.ts'
import { localEmbedder } from './local-embedder.ts'
import { type ChromaHit, search } from './search.ts'
import { digest } from './values.ts'

export interface ChromaMirrorOptions extends ConnectionOptions {
  /** Holds the chunks. A second collection, with `-chats` added to the name, holds the cursors. */
  collection?: string
  /** If it has a `close`, closing the mirror calls that. */
  embeddingFunction?: EmbeddingFunction & { close?(): unknown }
  /** When false, Chroma gets no chat text, and a hit's snippet is ''. */
  storeText?: boolean
}

export interface ChromaMirror extends Mirror, Searchable {
  search(query: SearchQuery): Promise<ChromaHit[]>
}

/** Connects at its first use. */
export function chromaMirror(options: ChromaMirrorOptions = {}): ChromaMirror {
  const { collection: name = 'inkfirst', embeddingFunction: embedder = localEmbedder(), storeText = true } = options
  const connection = new Connection(options)
  const indexing = { storeText, embed: (texts: string[]) => embed(embedder, texts, 'passage') }
  const layout = (): Layout => ({
    name,
    version: digest([CHUNKING_VERSION, storeText, identityOf(embedder)]),
    space: embedder.defaultSpace?.() ?? 'cosine',
  })
  const using = <T>(operation: (db: Collections) => Promise<T>): Promise<T> =>
    connection.run(async (link) => operation(await openCollections(link, layout(), 'refuse')))
  const refresh = async (link: Link): Promise<Collections> => {
    const db = await openCollections(link, layout(), 'empty')
    await sweepChats(db)
    return db
  }

  return {
    detached: true,
    keeps,
    cursors: () => connection.run(async (link) => readCursors(await refresh(link))),
    apply: (chat, batch) => using((db) => apply(db, indexing, chat, batch)),
    purge: (chat) => using((db) => purge(db, chat)),
    itemIds: (chat) => using(async (db) => [...new Set((await chunkIds(db, chat)).map(itemOf))].sort((a, b) => a - b)),
    clear: () =>
      connection.run(async (link) => {
        await refresh(link) // Throws if the collection is not ours.
        await link.timed(link.client.deleteCollection({ name }))
        await refresh(link)
      }),
    async search(query) {
      const { text, ...filter } = parse(SearchQuery, query, 'search')
      if (!text.trim()) return []
      return using(async (db) => search(db, (await embed(embedder, [text.toWellFormed()], 'query'))[0]!, filter))
    },
    async close() {
      connection.close()
      await embedder.close?.()
    },
  }
}
