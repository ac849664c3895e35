import { randomUUID } from 'node:crypto'
import type { AssistantBlock, ChatState, Cut, EventOf } from '@inkfirst/core'

export interface Placing {
  item?: number
  parent?: number
  cut?: Cut
  timestamp?: string
}

type UserLine = EventOf<'user'>
type UserFields = Placing & Pick<UserLine, 'kind' | 'send' | 'digest' | 'metadata' | 'diff'>

export function userLine(state: ChatState, content: UserLine['message']['content'], fields: UserFields): UserLine {
  return { type: 'user', ...fields, ...chained(state, fields), message: { role: 'user', content } }
}

export function assistantLine(
  state: ChatState,
  block: AssistantBlock,
  { reply, model, ...placing }: Placing & { reply?: string; model?: string },
): EventOf<'assistant'> {
  // Claude joins the blocks of one reply by their `message.id`.
  const id = reply ?? (placing.parent === undefined ? state.reply : null) ?? `msg_${randomUUID()}`
  const message = { id, role: 'assistant' as const, model, content: [block] as [AssistantBlock] }
  return { type: 'assistant', ...placing, ...chained(state, placing), message }
}

export function reasoningLine(text: string, { item, parent, cut, timestamp = now() }: Placing): EventOf<'reasoning'> {
  return { type: 'reasoning', item, parent, cut, timestamp, text }
}

function chained(
  state: ChatState,
  { parent, timestamp = now() }: Placing,
): Pick<UserLine, 'uuid' | 'parentUuid' | 'isSidechain' | 'timestamp'> {
  const link = parent === undefined ? { parentUuid: state.last } : { parentUuid: null, isSidechain: true }
  return { uuid: randomUUID(), ...link, timestamp }
}

function now(): string {
  return new Date().toISOString()
}
