import type { ChatFilter, Journals } from '@inkfirst/core'
import { chunkId, passageOf } from './chunks.ts'
import type { ChromaHit, Match } from './search.ts'

/** Reads each snippet from its journal. Chroma lags, so a match whose text is no longer in the journal is dropped. */
export async function confirm(journals: Journals, matches: Match[], filter: ChatFilter): Promise<ChromaHit[]> {
  const snippets = new Map<Match, string>()
  for (const chat of new Set(matches.map(({ hit }) => hit.chat))) {
    const byItem = new Map(matches.filter(({ hit }) => hit.chat === chat).map((match) => [match.hit.item, match]))
    for (const item of (await journals.read(chat, filter, [...byItem.keys()])) ?? []) {
      const match = byItem.get(item.id)!
      // A copy, since a slice would keep the whole of a long message in memory.
      const passage = structuredClone(passageOf(item, match.hit))
      if (chunkId(match.key, passage) === match.id) snippets.set(match, passage)
    }
  }
  return matches.flatMap((match) => (snippets.has(match) ? { ...match.hit, snippet: snippets.get(match)! } : []))
}
