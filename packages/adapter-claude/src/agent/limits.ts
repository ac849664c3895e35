import type { Query } from '@anthropic-ai/claude-agent-sdk'
import { maybe, maybeCount, maybeText } from '@inkfirst/adapter-kit'
import type { ModelLimits } from '@inkfirst/core'
import { z } from 'zod'

/** Every model takes a history this short, so it needs no measuring. */
export const LOWEST_LIMITS: ModelLimits = { window: 30_000, reserved: 10_000 }
/** Claude Code scales down an image in a message that it is sent, though not one in a transcript. */
export const ANY_IMAGE: ModelLimits = { imageSide: Infinity, manyImagesSide: Infinity, imageBytes: Infinity }

/** The rest is for the turn itself, and for what Claude Code adds to it. */
const HISTORY_SHARE = 0.85
/** Where the program would compact, if the user had not turned that off. */
const USABLE_SHARE = 0.8

const Window = z.number().min(1000)
const ContextUsage = z
  .object({
    totalTokens: maybeCount,
    maxTokens: Window,
    /** Until its first request, a process gives the model's whole window, and here the smaller one that it will keep to. */
    autoWindowAhead: maybe(Window),
    autoCompactThreshold: maybeCount,
    categories: z.array(z.object({ id: maybeText, kind: maybeText, tokens: z.number() })),
  })
  .transform((usage) => ({ ...usage, window: Math.min(usage.maxTokens, usage.autoWindowAhead ?? Infinity) }))
type ContextUsage = z.infer<typeof ContextUsage>

export async function contextUsageOf(query: Query): Promise<ContextUsage | undefined> {
  return ContextUsage.safeParse(await query.getContextUsage({ detail: 'summary' }).catch(() => undefined)).data
}

/** The window that the program runs with, and enough of it reserved that a history does not make it compact at once. */
export function limitsOf(usage: ContextUsage | undefined): ModelLimits {
  if (!usage) return {}
  // A session that starts with a long history keeps the model's whole window.
  const { maxTokens: window, autoCompactThreshold = window * USABLE_SHARE, categories } = usage
  const fixed = categories.reduce(
    (sum, { id, kind, tokens }) => sum + (kind === 'used' && id !== 'messages' ? tokens : 0),
    0,
  )
  return { window, reserved: window - (Math.min(window, autoCompactThreshold) - fixed) * HISTORY_SHARE }
}
