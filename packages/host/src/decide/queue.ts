import { type ChatState, type Content, InkfirstError, type Waiting } from '@inkfirst/core'
import type { Draft } from './draft.ts'

export function editWaiting(
  draft: Draft,
  send: string,
  { content, index }: { content?: Content; index?: number },
): void {
  waiting(draft.state, send)
  if (content) draft.add({ type: 'queue_edit', send, content })
  if (index !== undefined) draft.add({ type: 'queue_move', send, index })
}

export function withdraw(draft: Draft, send: string): Waiting {
  const message = waiting(draft.state, send)
  draft.add({ type: 'queue_withdraw', send })
  return message
}

export function pauseQueue(draft: Draft): void {
  if (draft.state.queue.some((message) => !message.held)) draft.add({ type: 'queue_pause' })
}

export function resumeQueue(draft: Draft): void {
  if (draft.state.queue.some((message) => message.held === 'paused')) draft.add({ type: 'queue_resume' })
}

function waiting({ queue, sends }: ChatState, send: string): Waiting {
  const message = queue.find(({ id }) => id === send)
  if (message) return message
  if (sends.some(([id]) => id === send)) throw new InkfirstError('conflict', `The message "${send}" has left the queue`)
  throw new InkfirstError('not_found', `No message "${send}" waits in this chat`)
}
