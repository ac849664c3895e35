import { type AgentEventOf, type Refusal, refusalOf } from '@inkfirst/core'
import type { Failure, Turn } from './messages.ts'

export const SIGN_IN = 'Sign in by running `codex login` in a terminal.'

export function outcomeOf({ status, error }: Turn): Pick<AgentEventOf<'turn_end'>, 'outcome' | 'text'> {
  const text = error && failureText(error)
  if (status === 'interrupted') return { outcome: 'interrupted', text }
  return status === 'failed' ? { outcome: 'error', text: text ?? 'Codex failed.' } : { outcome: 'done' }
}

function failureText({ message, additionalDetails, codexErrorInfo }: Failure): string {
  // Several kinds of error carry an HTTP status.
  const isSignedOut = /^"unauthorized"$|"httpStatusCode":401\b/.test(JSON.stringify(codexErrorInfo ?? null))
  return [message, additionalDetails, isSignedOut && SIGN_IN].filter(Boolean).join('\n')
}

/** Why the model's provider refused the turn's request, if another history might be taken. */
export function refusalIn({ outcome, text }: Pick<AgentEventOf<'turn_end'>, 'outcome' | 'text'>): Refusal | undefined {
  return outcome === 'error' && text ? refusalOf(text, statusIn(text)) : undefined
}

/** Codex words each retry as "Reconnecting... 2/5", and has the cause in a code. */
export function retryHint({ message, additionalDetails = '', codexErrorInfo }: Failure): string {
  const code = JSON.stringify(codexErrorInfo ?? null)
  const status = Number(/"httpStatusCode":(\d+)/.exec(code)?.[1]) || statusIn(additionalDetails)
  const [, attempt, most] = /(\d+)\/(\d+)/.exec(message) ?? []
  return `${whyRetrying(code, status, additionalDetails)} Trying again${attempt ? ` (${attempt} of ${most})` : ''}.`
}

function whyRetrying(code: string, status: number | undefined, details: string): string {
  if (status === 429 || /rateLimit/.test(code) || /rate limit/i.test(details))
    return "The model's provider is limiting how often it may be asked."
  if (status === 503 || /Overloaded/.test(code) || /overloaded/i.test(details))
    return "The model's provider is overloaded."
  if (status === 401 || status === 403) return "The model's provider did not accept the sign-in."
  if ((status ?? 0) >= 400 || /internalServerError/.test(code) || /high demand/.test(details))
    return "The model's provider had an error."
  if (/timeout|timed out/i.test(details)) return "The model's provider did not answer in time."
  return "The connection to the model's provider failed."
}

function statusIn(text: string): number | undefined {
  return Number(/\bstatus:? (\d{3})\b/.exec(text)?.[1]) || undefined
}
