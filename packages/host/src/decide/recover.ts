import { basename } from 'node:path'
import type { ChatState } from '@inkfirst/core'
import { isBusy, type TornTail } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { pauseQueue } from './queue.ts'
import { nextWaiting } from './send.ts'
import { settle } from './settle.ts'

/** Closes what a crash or a failed journal left open. For a chat that was closed in order, it adds nothing. */
export function recover(draft: Draft, tornTail: TornTail | undefined): void {
  if (tornTail) {
    const text = `The journal's last ${tornTail.bytes} bytes were unreadable. They are saved as ${basename(tornTail.savedAs)}.`
    if (tornTail.hadWholeLine && draft.state.queue.length) draft.add({ type: 'queue_pause', doubtful: true })
    draft.add({ type: 'notice', reason: 'damage', text })
  }
  pauseQueue(draft)
  if (needsRecovery(draft.state)) settle(draft, { outcome: 'interrupted', text: 'Interrupted before it finished.' })
}

export function needsRecovery(state: ChatState): boolean {
  const followsSource = state.source !== null && !state.source.continued
  return isBusy(state) || nextWaiting(state) !== undefined || (state.open.length > 0 && !followsSource)
}
