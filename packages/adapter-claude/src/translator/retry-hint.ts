import type { MessageOf } from './messages.ts'

const CAUSES = new Map([
  ['authentication_failed', 'the API did not accept the key or sign-in'],
  ['oauth_org_not_allowed', "the account's organization may not use Claude Code"],
  ['account_on_hold', 'the account is on hold'],
  ['verification_required', 'the account must be verified'],
  ['billing_error', "there is a problem with the account's billing"],
  ['rate_limit', 'the account has sent too many requests'],
  ['overloaded', 'the API is too busy'],
  ['invalid_request', 'the API refused the request'],
  ['model_not_found', 'the API does not have this model'],
  ['server_error', 'the API had an error of its own'],
  ['max_output_tokens', 'the reply reached its greatest length'],
  ['cloud_credential_error', "the cloud provider's credentials could not be loaded"],
])

/** Why Claude Code will try a request again, and when. */
export function retryHint(message: MessageOf<'system'>): string {
  const { attempt, max_retries: most, retry_delay_ms: delay } = message
  const count = attempt && most ? ` (${attempt} of ${most})` : ''
  return `Retrying${count}${delay === undefined ? '' : ` in ${duration(delay)}`}: ${causeOf(message)}.`
}

function causeOf({ error = '', error_status: status, no_response, usage_limit }: MessageOf<'system'>): string {
  if (usage_limit) return 'the account has reached its usage limit'
  if (no_response) return `the API did not answer for ${duration(no_response.waited_ms)}`
  if (status === undefined && (error === 'unknown' || error === 'server_error'))
    return 'the connection to the API failed'
  return CAUSES.get(error) ?? 'the request to the API failed'
}

function duration(ms: number): string {
  const [unit, length] = ms < 120_000 ? ['second', 1000] : ms < 7_200_000 ? ['minute', 60_000] : ['hour', 3_600_000]
  return Math.max(1, Math.round(ms / length)).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' })
}
