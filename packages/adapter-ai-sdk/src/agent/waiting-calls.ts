import type { Continuation, HistoryMessage } from '@inkfirst/core'
import { generateId, type ModelMessage, type ToolApprovalRequest, type ToolCallPart } from 'ai'
import type { Waiting } from './ask.ts'
import { partsOf } from './binding.ts'
import { givenIn } from './given.ts'

/** A step that waited for answers, as the SDK had left it in the session that asked for them. */
export interface WaitingStep extends Waiting {
  /** They end with the step's reply, and the results of the calls that did not wait. */
  messages: ModelMessage[]
  calls: ToolCallPart[]
  /** The calls whose input has to be parsed again. */
  toParse: string[]
}

/**
 * Rebuilds that step. `messages` were made from `history`, which may have renamed or shortened a call, so each call's
 * id, name and input are taken from the continuation.
 */
export function waitingStep(
  messages: ModelMessage[],
  history: HistoryMessage[],
  { calls: journalled, answers }: Continuation,
): WaitingStep {
  const at = messages.findLastIndex(({ role }) => role === 'assistant')
  const results = messages.slice(at + 1).filter(({ role }) => role === 'tool')
  const parts = messages[at] ? partsOf(messages[at]) : []
  const settled = [...parts, ...results.flatMap(partsOf)].flatMap((part) =>
    part.type === 'tool-result' ? part.toolCallId : [],
  )
  const open = parts.filter((part) => part.type === 'tool-call' && !settled.includes(part.toolCallId)) as ToolCallPart[]

  const calls = journalled.map(({ key, name, input }, index): ToolCallPart => ({
    ...open[index],
    type: 'tool-call',
    toolCallId: key,
    toolName: name,
    input,
  }))
  const given = history.slice(-1).map(givenIn)[0]
  const kept = given?.approvals ?? []
  const toParse = given?.toParse ?? []
  const keys = journalled
    .map(({ key }) => key)
    .filter((key) => given?.client?.keys.includes(key) || answers[key]?.decision === 'result')
  const client = keys.length > 0 ? { ...given?.client, keys } : undefined
  const requests = journalled
    .filter(({ key }) => Object.hasOwn(answers, key) && !keys.includes(key))
    .map(
      ({ key }): ToolApprovalRequest =>
        kept.find(({ toolCallId }) => toolCallId === key) ?? {
          type: 'tool-approval-request',
          approvalId: generateId(),
          toolCallId: key,
        },
    )

  // A step that was too long for the model is in the history as plain text, or not at all.
  if (open.length === 0)
    return {
      messages: [...messages, { role: 'assistant', content: [...calls, ...requests] }],
      calls,
      requests,
      toParse,
      client,
    }
  const content = [
    ...parts.map((part) => calls[open.indexOf(part as ToolCallPart)] ?? part),
    ...calls.slice(open.length),
    ...requests,
  ]
  return {
    messages: [...messages.slice(0, at), { role: 'assistant', content } as ModelMessage, ...results],
    calls,
    requests,
    toParse,
    client,
  }
}
