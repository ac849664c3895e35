import { type Agent, type ChatState, InkfirstError } from '@inkfirst/core'
import type { Waiting } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { userLine } from './message-lines.ts'
import { waiting } from './queue.ts'
import { endPart } from './record-part.ts'
import { CHECKLIST_KEY } from './record-report.ts'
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

/** Refuses a change to a steering message that a session may have been given. */
export function checkNotGiven(state: ChatState, send: string, hasSession: boolean): void {
  if (hasSession && waiting(state, send).steer)
    throw new InkfirstError('conflict', `The message "${send}" is on its way to the agent`)
}

/** Takes a message that the agent has heard off the queue, in its place in the turn. Returns false if it no longer steers. */
export function recordSteered(draft: Draft, { id: send, digest, content, metadata, details }: Waiting): boolean {
  if (!draft.state.queue.some(({ id, steer }) => id === send && steer)) return false
  // Later changes to the list get an item of their own, so that a rewind to this message takes them back.
  endPart(draft, 'checklist', CHECKLIST_KEY)
  draft.add(userLine(draft.state, content, { send, digest, metadata, details, steered: true }))
  draft.add({ type: 'delivery', item: draft.state.seq, send, status: 'accepted' })
  return true
}
