import { createHash } from 'node:crypto'
import { type Agent, type ChatState, type Content, InkfirstError, textOf } from '@inkfirst/core'
import { isBusy, type Waiting } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { userLine } from './lines.ts'
import { checkRoom } from './queue.ts'
import { closeItems } from './settle.ts'

export type Send = Omit<Waiting, 'digest' | 'held'>

/** Runs the message now if the agent is free, and else queues it. A send that the chat knows adds nothing. */
export function send(draft: Draft, message: Send, agent: Agent, agentIsFree: boolean): void {
  const { queue, sends } = draft.state
  const { id, content, metadata } = message
  const digest = createHash('sha256').update(JSON.stringify(content)).digest('base64url').slice(0, 12)
  const known = queue.find((waiting) => waiting.id === id)?.digest ?? sends.find(([other]) => other === id)?.[1]
  if (known === digest || known === null) return
  if (known)
    throw new InkfirstError('conflict', `The message "${id}" was already sent with other content. Use a new id`)

  if (agentIsFree && !nextWaiting(draft.state) && canRun(draft.state, content, agent))
    return run(draft, { ...message, digest }, agent)
  checkRoom(queue, content)
  draft.add({ type: 'queued', send: id, digest, content, metadata })
}

export function knowsSend({ queue, sends }: ChatState, id: string): boolean {
  return queue.some((waiting) => waiting.id === id) || sends.some(([other]) => other === id)
}

export function runNext(draft: Draft, agent: Agent | undefined): void {
  const next = nextWaiting(draft.state)
  if (next && canRun(draft.state, next.content, agent)) run(draft, next, agent)
}

export function nextWaiting(state: ChatState): Waiting | undefined {
  return state.queue.find((message) => !message.held)
}

/** An agent's own ways to clear would leave it and the chat remembering different things. */
function isClear(content: Content, agent: Agent | undefined): boolean {
  const text = textOf(content).trim()
  const [, rest] = /^\/(?:clear|new|reset)(\s.*|)$/.exec(text) ?? []
  return content.length === 1 && rest !== undefined && (rest === '' || agent?.isCommand?.(text) === true)
}

function canRun(state: ChatState, content: Content, agent: Agent | undefined): boolean {
  return isClear(content, agent) ? !isBusy(state) : !state.turnOpen
}

/** One line takes the message off the queue and opens its turn, so it runs at most once. */
function run(draft: Draft, { id: send, digest, content, metadata }: Waiting, agent: Agent | undefined): void {
  // An import leaves its last calls open, in case its source is still running them.
  if (draft.state.tasks.length === 0) closeItems(draft, 'interrupted')
  if (isClear(content, agent)) return draft.add({ type: 'clear', send, digest })
  const kind = agent?.isCommand?.(textOf(content)) ? 'command' : undefined
  draft.add(userLine(draft.state, content, { send, digest, kind, metadata }))
}
