import type { AgentEvent } from '@inkfirst/core'
import type { AgentEventOf } from '@inkfirst/core/internal'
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
