import type { RateLimit } from '@inkfirst/client'
import { Hourglass } from 'lucide-react'
import type { ReactNode } from 'react'
import { moment } from '../lib/format.ts'
import { useNow } from '../lib/hooks.ts'
import { Callout } from '../ui/callout.tsx'

/** From this share on, a limit or the context counts as nearly full. */
export const NEARLY_FULL = 0.8

/** What the agent said of a limit is out of date once that limit has reset. */
export function useCurrentLimits(limits: RateLimit[] = []): RateLimit[] {
  const now = useNow(10_000)
  return limits.filter(({ resetsAt }) => !resetsAt || Date.parse(resetsAt) > now)
}

export function resetOf({ resetsAt }: RateLimit): string | undefined {
  return resetsAt && `Resets ${moment(Date.parse(resetsAt))}`
}

export function ReachedLimits({ limits }: { limits?: RateLimit[] }): ReactNode {
  return useCurrentLimits(limits).map(
    (limit) =>
      limit.isReached && (
        <Callout key={limit.id} icon={Hourglass} title={`Limit reached: ${limit.label}`} role="alert">
          {resetOf(limit) ?? 'The agent has not said when it resets'}.
        </Callout>
      ),
  )
}
