import { type ChatState, isParked, textContent } from '@inkfirst/core'
import { closeWithClientResult } from './client-result.ts'
import type { Draft } from './draft.ts'
import { userLine } from './message-lines.ts'
import { settle } from './settle.ts'

const REASON = 'The user sent a new message instead of answering.'
const NOT_RUN = textContent(`This call was not approved, and did not run. ${REASON}`)
const NO_ANSWER = textContent(`The client gave no result for this call, which may or may not have run. ${REASON}`)

export function waitsForAnswer({ turnOpen, stopping, open }: ChatState): boolean {
  return turnOpen && !stopping && open.some(({ kind }) => kind === 'prompt')
}

/** Denies the open prompts and ends their turn. If the turn went on, the model could ask again and hold up the chat. */
export function dismissPrompts(draft: Draft): void {
  const { open } = draft.state
  const prompts = open.filter((item) => item.kind === 'prompt')
  // In a parked turn the agent has begun no call, not even one that was allowed.
  const hasNoneBegun = isParked(draft.state)
  for (const { id, key } of prompts)
    draft.add({ type: 'answer', item: id, key, answer: { decision: 'deny', reason: REASON } })
  for (const item of open) {
    if (item.kind !== 'tool' || closeWithClientResult(draft, item)) continue
    const asked = prompts.find(({ key }) => key === item.key)?.prompt
    if (!asked && !hasNoneBegun) continue
    const content = asked?.kind === 'tool' ? NO_ANSWER : NOT_RUN
    const result = { type: 'tool_result', tool_use_id: item.key, content, is_error: true } as const
    draft.add(userLine(draft.state, [result], { item: item.id, parent: item.parent }))
  }
  settle(draft, { outcome: 'done' })
}
