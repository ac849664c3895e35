import type { Collection, Metadata } from 'chromadb'
import { batchSize, createCollection } from '../collections.ts'
import type { Link } from '../connection.ts'
import { slices } from '../values.ts'

/** Copies each collection with its vectors. A mirror's collections and records name one another by id, so those ids are updated. */
export async function copyCollections(source: Link, target: Link): Promise<void> {
  const limit = await source.timed(source.client.countCollections())
  const originals = await source.timed(source.client.listCollections({ limit }))
  const copies = new Map<string, Collection>()
  const withNewId = (text: string): string => text.replace(/^[\da-f-]{36}/, (id) => copies.get(id)?.id ?? id)
  const withNewIds = (fields?: Metadata | null): Metadata =>
    Object.fromEntries(
      Object.entries(fields ?? {}).map(([name, value]) => [name, typeof value === 'string' ? withNewId(value) : value]),
    )

  // A collection of chunks names its collection of chats, which must therefore be made first.
  const namesAnother = ({ metadata }: Collection): number => Number(metadata?.chats !== undefined)
  for (const { id, name, metadata, configuration } of originals.toSorted((a, b) => namesAnother(a) - namesAnother(b)))
    copies.set(id, await createCollection(target, name, withNewIds(metadata), configuration.hnsw?.space ?? 'cosine'))

  for (const original of originals) {
    const all = await source.timed(original.get({ include: [] }))
    for (const ids of slices(all.ids, await batchSize(target))) {
      const page = await source.timed(original.get({ ids, include: ['embeddings', 'metadatas', 'documents'] }))
      const records = {
        ids: page.ids.map(withNewId),
        embeddings: page.embeddings,
        metadatas: page.metadatas.map(withNewIds),
        documents: page.documents.includes(null) ? undefined : (page.documents as string[]),
      }
      await target.timed(copies.get(original.id)!.add(records))
    }
  }
}
