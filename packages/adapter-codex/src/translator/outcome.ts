import type { AgentEventOf } from '@inkfirst/core/internal'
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
