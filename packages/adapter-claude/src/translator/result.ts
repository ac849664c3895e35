import { type AgentEvent, type AgentEventOf, type Refusal, refusalOf } from '@inkfirst/core'
import { usageOf } from '../blocks.ts'
import type { MessageOf } from './messages.ts'

export const SIGN_IN = 'Sign in by running `claude` and `/login` in a terminal, or set ANTHROPIC_API_KEY.'

/** `total_cost_usd` is no use here: it is cumulative, and whether it survives a restart depends on how that went. */
export function usageEvents({ model_usage_since_last_result: byModel, usage }: MessageOf<'result'>): AgentEvent[] {
  if (!byModel) return usage?.output_tokens ? [{ type: 'usage', ...usageOf(usage) }] : []
  return Object.entries(byModel).map(([model, used]) => ({
    type: 'usage',
    model,
    inputTokens: used.inputTokens,
    outputTokens: used.outputTokens,
    cacheReadTokens: used.cacheReadInputTokens,
    cacheWriteTokens: used.cacheCreationInputTokens,
    costUsd: used.costUSD,
  }))
}

/** An API error comes with the subtype "success", and an interrupt as an error, so neither is judged by its subtype. */
export function outcomeOf(
  result: MessageOf<'result'>,
  error?: string,
): Pick<AgentEventOf<'turn_end'>, 'outcome' | 'text'> {
  if (result.terminal_reason?.startsWith('aborted')) return { outcome: 'interrupted' }
  if (!result.is_error && error !== 'blocked') return { outcome: 'done' }
  const text = result.result || result.errors?.join('\n') || `Claude Code failed (${result.terminal_reason}).`
  return { outcome: 'error', text: error === 'authentication_failed' ? `${text}\n${SIGN_IN}` : text }
}

/** Claude Code rewords these errors, and may raise them without asking the API. */
const REFUSALS = new Map<string | undefined, Refusal['cause']>([
  ['prompt_too_long', 'tokens'],
  ['blocking_limit', 'tokens'],
  ['rapid_refill_breaker', 'tokens'],
  ['image_error', 'content'],
])

/** Undefined unless the turn failed in a way that another history may mend. */
export function refusalIn(result: MessageOf<'result'>, error = 'unknown'): Refusal | undefined {
  const { is_error, api_error_status: status, terminal_reason } = result
  if (!is_error || (error !== 'unknown' && error !== 'invalid_request')) return undefined
  const cause = REFUSALS.get(terminal_reason)
  const words = (result.result ?? '').replace(/(\d+) tokens \(limit (\d+)\)/, '$1 tokens > $2')
  const refusal = (cause ?? status) ? refusalOf(words, status) : undefined
  return cause && (refusal?.cause ?? 'unknown') === 'unknown' ? { cause } : refusal
}
