import { type Agent, type ChatState, InkfirstError } from '@inkfirst/core'
import type { Waiting } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { userLine } from './message-lines.ts'
import { waiting } from './queue.ts'
import type { CommandOf } from './send.ts'

/** Why this message can't join the running turn, if it can't. */
export function steeringFault(
  { turnOpen, stopping }: ChatState,
  message: Pick<Waiting, 'content' | 'held'>,
  agent: Agent,
  commandOf: CommandOf,
): InkfirstError | undefined {
  if (!agent.steers) return new InkfirstError('unsupported', `${agent.label} can't be steered`)
  if (commandOf(message.content)) return new InkfirstError('unsupported', 'A command needs a turn of its own')
  if (message.held === 'doubtful') return new InkfirstError('conflict', 'The message may have run already')
  return turnOpen && !stopping ? undefined : new InkfirstError('conflict', 'No turn is running')
}

export function promote(draft: Draft, send: string, agent: Agent, commandOf: CommandOf): void {
  const message = waiting(draft.state, send)
  const fault = steeringFault(draft.state, message, agent, commandOf)
  if (fault) throw fault
  if (!message.steer) draft.add({ type: 'queue_steer', send })
}

/** Takes a message that the agent has heard off the queue, in its place in the turn. Returns false if it no longer steers. */
export function recordSteered(draft: Draft, { id: send, digest, content, metadata, details }: Waiting): boolean {
  if (!draft.state.queue.some(({ id, steer }) => id === send && steer)) return false
  draft.add(userLine(draft.state, content, { send, digest, metadata, details, steered: true }))
  draft.add({ type: 'delivery', item: draft.state.seq, send, status: 'accepted' })
  return true
}
