import type { Fit } from '../../schema/values.ts'
import { bytesIn, type Cost, loadOf, tokensIn } from './cost.ts'
import { HISTORY_SHARE, type Limits } from './options.ts'
import type { Refusal } from './refusal.ts'

/** How much of a refused request's size is tried next, and after that is refused too. */
const FIRST_SHRINK = 0.75
const LATER_SHRINK = 0.33
/** A request this short was probably not refused for its length. */
const SHORT = 2000
const FEWEST_BYTES = 10_000

/** What to do differently after a refusal. `tokens` and `bytes` hold for later turns too. */
export interface Lesson extends Pick<Fit, 'tokens' | 'bytes'> {
  isPlain?: boolean
  /** A limit for the next request alone, since size may not be what was wrong. */
  tokensOnce?: number
}

/**
 * `sent` is the cost of the refused request. `isUnfitted` says that the running turn has added something which fitting
 * will change, such as a tool's oversized image.
 */
export function lessonOf(refusal: Refusal, sent: Cost, limits: Limits, isUnfitted: boolean): Lesson {
  const { cause, counted, window, again } = refusal
  if (!again && window === undefined && (isUnfitted || loadOf(sent, limits) > 1)) return {}
  const shrink = again ? LATER_SHRINK : FIRST_SHRINK
  const tokens = Math.min(tokensIn(sent), limits.tokens)
  switch (cause) {
    case 'tokens': {
      const scaled = !again && window && counted ? (tokensIn(sent) * window) / counted : tokens
      const most = Math.min(scaled * shrink, (window ?? Infinity) * HISTORY_SHARE, limits.tokens)
      return { tokens: Math.floor(most), isPlain: again }
    }
    case 'bytes':
      return { bytes: Math.max(FEWEST_BYTES, Math.floor(Math.min(bytesIn(sent), limits.bytes) * shrink)) }
    default:
      return { isPlain: true, tokensOnce: cause === 'unknown' || again ? Math.max(SHORT, tokens * shrink) : undefined }
  }
}
