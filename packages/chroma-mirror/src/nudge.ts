import { createHash } from 'node:crypto'

const DIMENSIONS = 8
const REACH = 0.01

/**
 * Moves a vector a little, the same way each time for one id. Equal vectors link only to one another in Chroma's
 * graph, so a few thousand messages that say "ok" can cut every other message off from search.
 */
export function nudge(vector: number[], id: string): number[] {
  const noise = createHash('sha256').update(id).digest()
  const reach = REACH * Math.hypot(...vector)
  return vector.map((value, n) => (n < DIMENSIONS ? value + (reach * noise.readInt8(n)) / 128 : value))
}
