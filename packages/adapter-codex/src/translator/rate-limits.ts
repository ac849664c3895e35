import { maybe, maybeText } from '@inkfirst/adapter-kit'
import type { AgentEvent } from '@inkfirst/core'
import { z } from 'zod'

const LATEST_SECOND = 8.64e12
const [HOUR, DAY] = [60, 24 * 60]
const NAMED_SPANS = new Map([
  [DAY, 'Daily'],
  [7 * DAY, 'Weekly'],
  [30 * DAY, 'Monthly'],
])

const Window = z.object({
  usedPercent: z.number().min(0),
  windowDurationMins: maybe(z.number().positive()),
  resetsAt: maybe(z.number().min(0).max(LATEST_SECOND)),
})

/** One quota of the account. It has a short window and a long one. */
export const Quota = z.object({
  limitId: maybeText,
  limitName: maybeText,
  primary: maybe(Window),
  secondary: maybe(Window),
})

/** With an API key, Codex reports a quota that has no windows, and that gives no event. */
export function rateLimitEvents({ limitId = 'codex', limitName, ...windows }: z.infer<typeof Quota>): AgentEvent[] {
  const limits = (['primary', 'secondary'] as const).flatMap((name) => {
    const window = windows[name]
    if (!window) return []
    const { usedPercent, windowDurationMins, resetsAt } = window
    return {
      id: `${limitId}:${name}`,
      label: `${spanOf(windowDurationMins)} limit${limitName ? ` for ${limitName}` : ''}`,
      used: Math.min(usedPercent / 100, 1),
      resetsAt: resetsAt === undefined ? undefined : new Date(resetsAt * 1000).toISOString(),
      isReached: usedPercent >= 100,
    }
  })
  return limits.length > 0 ? [{ type: 'rate_limits', limits }] : []
}

function spanOf(minutes: number | undefined): string {
  if (minutes === undefined) return 'Usage'
  return NAMED_SPANS.get(minutes) ?? (minutes % HOUR === 0 ? `${minutes / HOUR}-hour` : `${minutes}-minute`)
}
