import { type ChatState, textContent } from '@inkfirst/core'
import { isParked } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { userLine } from './message-lines.ts'
import { settle } from './settle.ts'

const REASON = 'The user sent a new message instead of answering.'
const NOT_RUN = textContent(`This call was not approved, and did not run. ${REASON}`)

export function waitsForAnswer({ turnOpen, stopping, open }: ChatState): boolean {
  return turnOpen && !stopping && open.some(({ kind }) => kind === 'prompt')
}

/** Denies the open prompts and ends their turn. If the turn went on, the model could ask again and hold up the chat. */
export function dismissPrompts(draft: Draft): void {
  const { open } = draft.state
  const prompts = open.filter((item) => item.kind === 'prompt')
  // In a parked turn no call has begun, not even one that was allowed.
  const hasNoneBegun = isParked(draft.state)
  for (const { id, key } of prompts)
    draft.add({ type: 'answer', item: id, key, answer: { decision: 'deny', reason: REASON } })
  for (const item of open) {
    if (item.kind !== 'tool' || !(hasNoneBegun || prompts.some(({ key }) => key === item.key))) continue
    const result = { type: 'tool_result', tool_use_id: item.key, content: NOT_RUN, is_error: true } as const
    draft.add(userLine(draft.state, [result], { item: item.id, parent: item.parent }))
  }
  settle(draft, { outcome: 'done' })
}
