import { type ChatState, type Content, InkfirstError } from '@inkfirst/core'
import { textLength, type Waiting } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'

const MAX_WAITING = 100
const MAX_WAITING_LENGTH = 64 * 1024 * 1024

/** Refuses a message that doesn't fit beside those that wait. */
export function checkRoom(others: Waiting[], content: Content): void {
  if (others.length >= MAX_WAITING)
    throw new InkfirstError('too_large', `At most ${MAX_WAITING} messages can wait in a chat`)
  const waitingLength = others.reduce((sum, other) => sum + (other.stored?.length ?? textLength(other.content)), 0)
  if (waitingLength + textLength(content) > MAX_WAITING_LENGTH)
    throw new InkfirstError('too_large', 'The messages that wait in a chat can hold 64 MiB together')
}

export function editWaiting(
  draft: Draft,
  send: string,
  { content, index }: { content?: Content; index?: number },
): void {
  const edited = waiting(draft.state, send)
  const others = draft.state.queue.filter((message) => message !== edited)
  if (content) {
    checkRoom(others, content)
    draft.add({ type: 'queue_edit', send, content })
  }
  if (index !== undefined) draft.add({ type: 'queue_move', send, index })
}

export function withdraw(draft: Draft, send: string): void {
  draft.add({ type: 'queue_withdraw', send: waiting(draft.state, send).id })
}

export function pauseQueue(draft: Draft): void {
  if (draft.state.queue.some((message) => !message.held)) draft.add({ type: 'queue_pause' })
}

export function resumeQueue(draft: Draft): void {
  if (draft.state.queue.some((message) => message.held === 'paused')) draft.add({ type: 'queue_resume' })
}

export function waiting({ queue, sends }: ChatState, send: string): Waiting {
  const message = queue.find(({ id }) => id === send)
  if (message) return message
  if (sends.some(([id]) => id === send)) throw new InkfirstError('conflict', `The message "${send}" has left the queue`)
  throw new InkfirstError('not_found', `No message "${send}" waits in this chat`)
}
