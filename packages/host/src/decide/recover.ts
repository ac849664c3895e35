import { basename } from 'node:path'
import { type ChatState, isBusy } from '@inkfirst/core'
import type { EventOf, TornTail } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { revokeAll } from './grants.ts'
import { pauseQueue } from './queue.ts'
import { nextWaiting } from './send.ts'
import { settle } from './settle.ts'

/** Closes what a crash or a failed journal left open. For a chat that was closed in order, it adds nothing. */
export function recover(draft: Draft, tornTail: TornTail | undefined): void {
  if (tornTail) {
    const text = `The journal's last ${tornTail.bytes} bytes were unreadable. They are saved as ${basename(tornTail.savedAs)}.`
    if (tornTail.hadWholeLine) distrust(draft)
    draft.add({ type: 'notice', reason: 'damage', text })
  }
  pauseQueue(draft)
  if (needsRecovery(draft.state)) settle(draft, { outcome: 'interrupted', text: 'Interrupted before it finished.' })
}

/** For a journal that was put in the place of the one that the host had open, such as an older backup. */
export function noteReplacement(draft: Draft, sessions: EventOf<'session'>[]): void {
  distrust(draft)
  // Deleting the chat must still find the sessions that the copy doesn't name.
  for (const session of sessions) draft.add(session)
  const text = "The chat's journal was replaced from outside. This is the chat as that copy has it."
  draft.add({ type: 'notice', reason: 'damage', text })
}

/** Lines are gone that may have run a waiting message, or ended a grant. */
function distrust(draft: Draft): void {
  if (draft.state.queue.length) draft.add({ type: 'queue_pause', doubtful: true })
  revokeAll(draft)
}

export function needsRecovery(state: ChatState): boolean {
  const followsSource = state.source !== null && !state.source.continued
  return isBusy(state) || nextWaiting(state) !== undefined || (state.open.length > 0 && !followsSource)
}
