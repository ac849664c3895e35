import type { Fit } from '../../schema/values.ts'
import { UNTRIMMED } from './fit.ts'

// A limit that was guessed from a refusal may be too low, so it holds for some turns only. Then the whole history is
// tried again. Each time that this is refused, the next guess holds twice as long.

const SHORTEST_REPEAT = 2
const LONGEST_HOLD = 32

type Hold = NonNullable<Fit['hold']>
/** How likely it is that a guess is the model's own limit. */
export type Trust = 'none' | 'low' | 'high'

/** The hold for a limit that was guessed in this turn. */
export function holdAfter(last: Hold | undefined, turn: number, trust: Trust): Hold {
  const least = last ? leastAfter(last, turn) : 0
  const turns = { none: 0, low: least, high: LONGEST_HOLD }[trust]
  return { turn, least, turns, left: turns }
}

function leastAfter(last: Hold, turn: number): number {
  if (last.left < 0) return Math.min(LONGEST_HOLD, Math.max(SHORTEST_REPEAT, last.turns * 2))
  // A limit that had long worked was refused, so the cause is probably this request's alone.
  return last.turn !== turn && last.turns === LONGEST_HOLD ? 0 : last.least
}

/** Whether a fit's guessed limits have run out, once this many turns have ended. */
export function runsOut({ hold }: Fit, ended: number): boolean {
  return hold !== undefined && hold.left >= 0 && hold.left < ended
}

/** A fit as it stands once this many turns have ended. */
export function aged(fit: Fit, ended: number): Fit {
  if (!fit.hold) return fit
  const left = fit.hold.left - ended
  // The hold is remembered for one more turn, in case the whole history is refused again.
  const hold = left >= -1 ? { ...fit.hold, left } : undefined
  if (!runsOut(fit, ended)) return { ...fit, hold }
  return { ...fit, ...UNTRIMMED, pinned: [], tokens: fit.room, bytes: undefined, hold }
}
