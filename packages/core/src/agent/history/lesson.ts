import type { Fit } from '../../schema/values.ts'
import { bytesIn, type Cost, loadOf, tokensIn } from './cost.ts'
import { holdAfter, type Trust } from './hold.ts'
import { FEWEST_TOKENS, HISTORY_SHARE, type Limits } from './options.ts'
import { isSize, type Refusal } from './refusal.ts'

/** How much of a refused request's size is tried next, and after that is refused too. */
const FIRST_SHRINK = 0.75
const LATER_SHRINK = 0.33
const FEWEST_BYTES = 10_000
/** No tokenizer counts over twice our estimate. If the provider counted more, the rest was not the history. */
const LOWEST_RATIO = 0.5
/** No model in use has room for less history than this. */
const SMALLEST_ROOM = 3000
/** A limit far below what earlier turns took is more likely due to one request's system prompt or tools. */
const LIKELY_SHARE = 0.7

/** What to do differently after a refusal. */
export interface Lesson extends Pick<Fit, 'room' | 'tokens' | 'bytes' | 'hold'> {
  isPlain?: boolean
}

export interface Refused {
  /** The cost of the refused history, and of its part from before the running turn. */
  sent: Cost
  earlier: Cost
  limits: Limits
  fit: Fit
  /** The id of the running turn. */
  turn: number
  /** The running turn has added something which fitting will change, such as a tool's oversized image. */
  isUnfitted: boolean
  /** False for a program with a session of its own, whose request may have had much more than this history. */
  isExact: boolean
  /** Whether the agent was given a history in this turn. If not, what was refused is its own session. */
  wasSent: boolean
}

/** Only a window that the provider stated is learnt for good. Any lower limit is a guess, which is held for a while. */
export function lessonOf(refusal: Refusal, refused: Refused): Lesson {
  const { cause, counted, window, again, last } = refusal
  const { sent, limits, fit } = refused
  if (!again && window === undefined && (refused.isUnfitted || loadOf(sent, limits) > 1)) return {}
  if (!again && !isSize(refusal)) return { isPlain: true }
  if (!again && window === undefined && !refused.wasSent) return {}

  // Providers word a refusal for size in too many ways to list, so one that plain text did not mend is taken for one.
  const hasShrunk = again && ((isSize(refusal) && refused.isExact) || fit.hold?.turn === refused.turn)
  const shrink = last ? 0 : hasShrunk ? LATER_SHRINK : FIRST_SHRINK
  const guess = (tokens: number): Fit['hold'] => holdAfter(fit.hold, refused.turn, trustIn(tokens, refusal, refused))
  if (cause === 'bytes') {
    const bytes = Math.max(FEWEST_BYTES, Math.floor(Math.min(bytesIn(sent), limits.bytes) * shrink))
    return { bytes, hold: guess(tokensIn(sent) * shrink) }
  }
  const room = window ? Math.floor(window * HISTORY_SHARE) : fit.room
  const most =
    !again && window && counted ? (tokensIn(sent) * window) / counted : Math.min(tokensIn(sent), limits.tokens)
  const tokens = Math.max(FEWEST_TOKENS, Math.floor(most * shrink))
  return room && room <= tokens
    ? { room, tokens: Math.min(room, fit.tokens ?? Infinity), isPlain: again }
    : { room, tokens: Math.min(tokens, limits.tokens), hold: guess(tokens), isPlain: again }
}

function trustIn(tokens: number, { window = 0, overhead = 0 }: Refusal, { earlier, isExact }: Refused): Trust {
  if (!isExact) return 'none'
  const least = Math.max(
    SMALLEST_ROOM,
    window * HISTORY_SHARE * LOWEST_RATIO,
    tokensIn(earlier) * LIKELY_SHARE,
    overhead,
  )
  return tokens >= least ? 'high' : 'low'
}
