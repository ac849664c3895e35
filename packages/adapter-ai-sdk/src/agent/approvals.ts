import type { AgentEvent, Answer } from '@inkfirst/core'
import type { ModelMessage, ToolApprovalRequest, ToolContent } from 'ai'
import type { ApprovalRequestFields } from '../parts-of-7.ts'
import type { Waiting } from './ask.ts'
import { partsOf } from './binding.ts'
import type { OpenCall, Translator } from './translator.ts'

const NOT_RUN = 'The tool was not run: the reply ended before it could.'

/** The approvals that these messages ask for, of the calls that are still open. */
export function requestsIn(messages: ModelMessage[], { calls }: Translator): ToolApprovalRequest[] {
  const requests = messages.flatMap(partsOf).filter((part) => part.type === 'tool-approval-request')
  return requests.filter((request) => calls.has(request.toolCallId) && !(request as ApprovalRequestFields).isAutomatic)
}

/** Fails the app's open calls that have nothing to wait for, and returns their results. */
export function* failUnasked(
  translator: Translator,
  { requests, client }: Waiting,
): Generator<AgentEvent, ModelMessage[]> {
  const results: ToolContent = []
  for (const call of translator.calls.values()) {
    const isAsked =
      requests.some(({ toolCallId }) => toolCallId === call.toolCallId) || client?.keys.includes(call.toolCallId)
    if (!call.providerExecuted && !isAsked) results.push(...(yield* fail(translator, call, NOT_RUN)))
  }
  return results.length > 0 ? [{ role: 'tool', content: results }] : []
}

/** Fails the calls that were denied, and returns the tool message's parts that give the SDK all the answers. */
export function* applyAnswers(
  translator: Translator,
  requests: ToolApprovalRequest[],
  answers: Record<string, Answer>,
): Generator<AgentEvent, ToolContent> {
  const [results, responses]: [ToolContent, ToolContent] = [[], []]
  for (const { approvalId, toolCallId } of requests) {
    const [call, answer] = [translator.calls.get(toolCallId)!, answers[toolCallId]]
    const approved = answer?.decision === 'allow'
    const reason = answer?.decision === 'deny' ? answer.reason : undefined
    const { providerExecuted } = call
    // AI SDK 7 would stream a denial for a call that has its result, and a UI message stream can fail on that.
    if (approved || providerExecuted)
      responses.push({ type: 'tool-approval-response', approvalId, approved, reason, providerExecuted })
    if (!approved) results.push(...(yield* fail(translator, call, denial(answer))))
  }
  return [...results, ...responses]
}

export function denial(answer: Answer | undefined): string {
  const reason = answer?.decision === 'deny' && answer.reason
  return `The user denied this call.${reason ? ` ${reason}` : ''}`
}

/** The model gets the words that the journal has, so that later turns repeat this request exactly. */
function* fail(translator: Translator, call: OpenCall, value: string): Generator<AgentEvent, ToolContent> {
  const { toolCallId, toolName, providerExecuted } = call
  yield* translator.fail(toolCallId, value)
  return providerExecuted ? [] : [{ type: 'tool-result', toolCallId, toolName, output: { type: 'error-text', value } }]
}
