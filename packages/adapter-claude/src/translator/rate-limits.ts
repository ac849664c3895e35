import type { AgentEvent, RateLimit } from '@inkfirst/core'
import type { MessageOf } from './messages.ts'

const LABELS = new Map([
  ['five_hour', '5-hour limit'],
  ['seven_day', 'Weekly limit'],
  ['seven_day_opus', 'Weekly Opus limit'],
  ['seven_day_sonnet', 'Weekly Sonnet limit'],
  ['seven_day_overage_included', 'Weekly limit with extra usage'],
  ['overage', 'Extra usage'],
])

/** The status is that of the one limit which the event names. Its `unifiedWindows` have the use of the others too. */
export function rateLimitEvents({ rate_limit_info: info }: MessageOf<'rate_limit_event'>): AgentEvent[] {
  const windows = new Map(Object.entries(info.unifiedWindows ?? {}))
  const named = info.rateLimitType
  if (named) {
    const { utilization = info.utilization, resetsAt = info.resetsAt } = windows.get(named) ?? {}
    windows.set(named, { utilization, resetsAt })
  }
  const limits = [...windows].map(([id, { utilization, resetsAt }]): RateLimit => ({
    id,
    label: LABELS.get(id) ?? id.replaceAll('_', ' '),
    used: utilization && Math.min(1, utilization),
    // A date that is out of range gives null.
    resetsAt: (resetsAt && new Date(resetsAt * 1000).toJSON()) || undefined,
    isReached: id === named && info.status === 'rejected',
  }))
  return limits.length > 0 ? [{ type: 'rate_limits', limits }] : []
}
