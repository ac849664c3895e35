import type { Item, ItemOf } from '@inkfirst/core'
import type { FileUIPart } from 'ai'
import type { ChatMessage } from './protocol.ts'

export type Part = ChatMessage['parts'][number]

/** The parts that show one item of a reply. Loading and streaming both go through this. */
export function partsOf(item: Item, reply: Item[]): Part[] {
  const id = String(item.id)
  const state = item.status === 'open' ? 'streaming' : 'done'
  switch (item.kind) {
    case 'text':
      return [{ type: 'text', text: item.text, state }]
    case 'thinking':
      return [{ type: 'reasoning', text: item.text, state }]
    case 'notice':
      return [{ type: 'data-notice', id, data: { reason: item.reason, text: item.text } }, ...filesOf(item)]
    case 'tool': {
      const prompt = reply.findLast((other) => other.kind === 'prompt' && callOf(other, reply) === item)
      const call = { type: `tool-${item.name}`, toolCallId: id, input: item.input, providerExecuted: true } as const
      return [{ ...call, ...(approvalState(prompt) ?? callState(item)) }, ...filesOf(item)]
    }
    case 'prompt':
      return callOf(item, reply) ? [] : [promptPart(item)]
    default:
      return []
  }
}

/** The call that an approval is for, if the agent gave both one key. */
export function callOf(item: Item, reply: Item[]): Item | undefined {
  if (item.kind !== 'prompt' || item.prompt.kind !== 'approval') return undefined
  return reply.findLast((other) => other.kind === 'tool' && other.key === item.key && other.id < item.id)
}

export function filesOf({ attachments = [] }: Pick<ItemOf<'tool'>, 'attachments'>): FileUIPart[] {
  return attachments.map(({ source: { media_type: mediaType, data } }) => {
    return { type: 'file', mediaType, url: `data:${mediaType};base64,${data}` }
  })
}

type ApprovalState =
  | { state: 'approval-requested'; approval: { id: string; descriptor: unknown } }
  | { state: 'output-denied'; approval: { id: string; approved: false; reason?: string } }

function approvalState(item: Item | undefined): ApprovalState | undefined {
  if (item?.kind !== 'prompt') return undefined
  const id = String(item.id)
  if (item.status === 'open') return { state: 'approval-requested', approval: { id, descriptor: item.prompt } }
  if (item.answer?.decision !== 'deny') return undefined
  return { state: 'output-denied', approval: { id, approved: false, reason: item.answer.reason } }
}

type CallState =
  | { state: 'input-available' }
  | { state: 'output-available'; output: unknown; preliminary?: boolean }
  | { state: 'output-error'; errorText: string }

function callState({ status, text }: Item): CallState {
  if (status === 'done') return { state: 'output-available', output: outputOf(text) }
  if (status !== 'open') return { state: 'output-error', errorText: text || 'The tool call ended without a result.' }
  return text ? { state: 'output-available', output: text, preliminary: true } : { state: 'input-available' }
}

/** The journal holds a tool's object as JSON text. */
function outputOf(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text
  } catch {
    return text
  }
}

/** An approval with no call of its own looks like one, so that a page needs only one way to ask. */
function promptPart(item: ItemOf<'prompt'>): Part {
  const { prompt, answer } = item
  const id = String(item.id)
  if (prompt.kind === 'question')
    return {
      type: 'data-question',
      id,
      data: { id, questions: prompt.questions, open: item.status === 'open', answer },
    }
  const settled: CallState = answer
    ? { state: 'output-available', output: 'Allowed.' }
    : { state: 'output-error', errorText: 'The request was cancelled.' }
  const call = { type: 'tool-approval', toolCallId: id, input: prompt, providerExecuted: true } as const
  return { ...call, ...(approvalState(item) ?? settled) }
}
