import { type AgentEvent, type ChatState, isBusy } from '@inkfirst/core'
import type { Draft } from './draft.ts'
import { pauseQueue } from './queue.ts'
import { findOpen } from './record.ts'
import { recover } from './recover.ts'

/** One `stop` line marks the turn, withdraws a send that the agent doesn't have yet, and pauses the queue. */
export function stop(draft: Draft, withdrawn: number | undefined): void {
  if (isBusy(draft.state) && !draft.state.stopping) draft.add({ type: 'stop', withdrawn })
  else pauseQueue(draft)
}

/** With no agent to wait for, the turn ends in the same write. */
export function stopUnowned(draft: Draft): void {
  stop(draft, undefined)
  recover(draft)
}

/** The reply stays as it was when Stop was pressed. What tools did is still recorded, since it did happen. */
export function addsTextAfterStop(state: ChatState, event: AgentEvent): boolean {
  if (!state.stopping) return false
  if (event.type === 'delta') return event.kind !== 'output'
  if (event.type !== 'text' && event.type !== 'thinking') return false
  return (findOpen(state, event.type, event.key)?.text ?? '') !== event.text
}
