import type { Refusal } from '@inkfirst/core'

/** A refusal for size says little about what would fit, so it gets a few ever shorter tries. Any other gets one. */
const MOST_TRIES_FOR_SIZE = 4

const isSize = ({ cause }: Refusal): boolean => cause === 'tokens' || cause === 'bytes'

/**
 * Decides whether to try a refused turn again. It returns the refusal to ask for another history with, or `undefined`
 * if the turn should fail. `tries` counts the retries so far.
 *
 * @example
 * const refusal = nextRetry(refusalOf(error.message, error.status), tries++)
 * if (refusal) messages = await context.history({ refusal, withTurn: true })
 */
export function nextRetry(refusal: Refusal | undefined, tries: number): Refusal | undefined {
  return refusal && tries < (isSize(refusal) ? MOST_TRIES_FOR_SIZE : 1) ? { ...refusal, again: tries > 0 } : undefined
}

/** The hint that tells the user why a refused turn is being tried again. */
export function refusalHint(refusal: Refusal): string {
  return isSize(refusal)
    ? 'The request was too large for the model. Trying again with less of the conversation.'
    : 'The model refused the request. Trying again with a plainer form of the conversation.'
}
