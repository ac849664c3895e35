import { maybe } from '@inkfirst/adapter-kit'
import { type Refusal, refusalOf } from '@inkfirst/core'
import { InvalidPromptError, RetryError, UnsupportedFunctionalityError } from 'ai'
import { z } from 'zod'

const ProviderError = z.object({
  statusCode: maybe(z.number()),
  message: z.string().catch(''),
  code: z.string().catch(''),
  type: z.string().catch(''),
  responseBody: z.string().catch(''),
})

/** Why the provider refused the request, if the error is a refusal. */
export function refusalIn(error: unknown): Refusal | undefined {
  if (RetryError.isInstance(error)) return refusalIn(error.lastError)
  // A provider's package throws these for a part that its API has no form for, such as a PDF.
  if (UnsupportedFunctionalityError.isInstance(error) || InvalidPromptError.isInstance(error))
    return { cause: 'content' }
  const { statusCode, message, code, type, responseBody } = ProviderError.safeParse(error).data ?? {}
  return refusalOf([message, code, type, responseBody].join(' '), statusCode)
}
