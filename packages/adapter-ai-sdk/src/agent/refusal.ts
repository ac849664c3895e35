import { type Refusal, refusalOf } from '@inkfirst/core'
import { InvalidPromptError, RetryError, UnsupportedFunctionalityError } from 'ai'
import { z } from 'zod'

/** A refusal for size says little about what would fit, so it gets a few ever shorter tries. Any other gets one. */
const MOST_TRIES_FOR_SIZE = 4

const ProviderError = z.object({
  statusCode: z.number().optional().catch(undefined),
  message: z.string().catch(''),
  code: z.string().catch(''),
  type: z.string().catch(''),
  responseBody: z.string().catch(''),
})

/** The refusal to try again after, if the error is one. `tries` counts those since the model last answered. */
export function refusalToRetry(error: unknown, tries: number): Refusal | undefined {
  const refusal = refusalIn(error)
  const isSize = refusal?.cause === 'tokens' || refusal?.cause === 'bytes'
  return refusal && tries < (isSize ? MOST_TRIES_FOR_SIZE : 1) ? { ...refusal, again: tries > 0 } : undefined
}

function refusalIn(error: unknown): Refusal | undefined {
  if (RetryError.isInstance(error)) return refusalIn(error.lastError)
  // A provider's package throws these for a part that its API has no form for, such as a PDF.
  if (UnsupportedFunctionalityError.isInstance(error) || InvalidPromptError.isInstance(error))
    return { cause: 'content' }
  const { statusCode, message, code, type, responseBody } = ProviderError.safeParse(error).data ?? {}
  return refusalOf([message, code, type, responseBody].join(' '), statusCode)
}

export function retryHint({ cause }: Refusal): string {
  return cause === 'tokens' || cause === 'bytes'
    ? 'The request was too large for the model. Trying again with less of the conversation.'
    : 'The model refused the request. Trying again with a plainer form of the conversation.'
}
