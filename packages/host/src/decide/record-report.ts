import { isDeepStrictEqual } from 'node:util'
import type { AgentEventOf } from '@inkfirst/core'
import { startOf } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { recordPart } from './record-part.ts'

export const CHECKLIST_KEY = 'list'
/** The checklist is in every checkpoint and snapshot, so it must stay small. */
const MOST_ENTRIES = 100
const LONGEST_ENTRY = 500

/** Programs repeat these reports with every request, so only a change is written. */
export function recordReport(draft: Draft, event: AgentEventOf<'checklist' | 'context_use' | 'rate_limits'>): void {
  const { checklist, context, rateLimits = [] } = draft.state
  if (event.type === 'checklist') {
    const data = event.entries
      .slice(0, MOST_ENTRIES)
      .map(({ text, status }) => ({ text: startOf(text, LONGEST_ENTRY), status }))
    if (!isSame(data, checklist?.entries ?? []))
      recordPart(draft, { type: 'checklist', key: CHECKLIST_KEY, data }, undefined)
  } else if (event.type === 'context_use') {
    const { tokens, window = context?.window } = event
    if (!isSame({ tokens, window }, context)) draft.add(event)
  } else if (!event.limits.every((limit) => rateLimits.some((known) => isSame(limit, known)))) draft.add(event)
}

/** As JSON, a field that is undefined is the same as none. */
function isSame(a: object, b: object | undefined): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b ?? null)))
}
