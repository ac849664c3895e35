import type { Hit } from '@inkfirst/core'

/** The usual constant of reciprocal rank fusion. */
const DAMPING = 60

/** One ranking from several. A hit that is in more than one rises, and keeps the snippet of the first. */
export function merge(rankings: Hit[][], limit: number): Hit[] {
  const merged = new Map<string, { hit: Hit; score: number }>()
  for (const hits of rankings) {
    for (const [rank, hit] of hits.entries()) {
      const key = `${hit.item} ${hit.chat}`
      const known = merged.get(key) ?? { hit, score: 0 }
      merged.set(key, { hit: known.hit, score: known.score + 1 / (DAMPING + rank) })
    }
  }
  return [...merged.values()]
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ hit }) => hit)
}
