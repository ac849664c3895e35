import type { ReactNode } from 'react'
import { duration } from '../lib/format.ts'
import { useNow } from '../lib/hooks.ts'

/** How long the open turn has run. */
export function Elapsed({ since }: { since: string }): ReactNode {
  return (
    <span className="elapsed" role="timer">
      {duration(useNow(1000) - Date.parse(since))}
    </span>
  )
}

/** How long the last turn took, if that was long enough to notice. */
export function Took({ from = '', to = '' }: { from?: string; to?: string }): ReactNode {
  const ms = Date.parse(to) - Date.parse(from)
  return ms >= 1000 && <p className="elapsed">Took {duration(ms)}</p>
}
