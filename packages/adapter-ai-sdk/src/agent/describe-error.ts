import { errorInfo } from '@inkfirst/core'
import { AISDKError, APICallError, LoadAPIKeyError, RetryError } from 'ai'
import { isSdk7 } from '../sdk-version.ts'

const ADVICE: Record<number, string> = {
  400: 'The request may be too long, or hold something that this model does not take.',
  401: 'Check the API key.',
  403: 'Check what the API key may use.',
  404: "Check the model's name.",
  429: 'Try again later.',
}

/** Never the error's own words: providers and proxies quote keys, headers and URLs in them. */
export function describeError(error: unknown): string {
  if (RetryError.isInstance(error)) return describeError(error.lastError)
  if (LoadAPIKeyError.isInstance(error)) return "The model's provider needs an API key."
  if (!APICallError.isInstance(error))
    return `The model call failed${AISDKError.isInstance(error) ? ` with ${error.name}` : ''}. See the server's log.`
  const status = error.statusCode ?? 0
  if (status < 400) return "The connection to the model's provider failed. Try again."
  return `The model's provider answered with status ${status}. ${ADVICE[status] ?? 'Try again.'}`
}

/** A tool's own words are meant for the model, unless they come from a provider that it called. */
export function describeToolError(error: unknown): string {
  if (APICallError.isInstance(error) || RetryError.isInstance(error)) return describeError(error)
  // Later turns must repeat what the SDK has told the model, which on 7 begins with the error's name.
  if (isSdk7 && error instanceof Error) return String(error)
  return typeof error === 'string' || error instanceof Error ? errorInfo(error).message : JSON.stringify(error ?? null)
}
