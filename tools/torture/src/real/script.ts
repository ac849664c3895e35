/** A message to the counting agent: stream `1 2 3 … `, one delta every `ms`. */
export interface Script {
  id: string
  deltas: number
  ms: number
  /** A tool call and its result after this many deltas, again and again. */
  toolEvery?: number
  /** It then goes quiet, with its turn open. */
  thenWaits?: boolean
}
