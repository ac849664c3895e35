import type { AgentEvent, Turn } from '@inkfirst/core'
import type { ToolApprovalRequestOutput, ToolApprovalResponse, ToolContent, ToolSet } from 'ai'
import { fieldsOf, type Translator } from './translator.ts'

export type ApprovalRequest = ToolApprovalRequestOutput<ToolSet>

const NOT_RUN = 'The tool was not run: it has no `execute`, or the reply was cut off.'

/** Settles the calls that a reply left open, and returns the tool message that goes on from them. */
export async function* settleCalls(
  translator: Translator,
  requests: ApprovalRequest[],
  ask: Turn['ask'],
): AsyncGenerator<AgentEvent, ToolContent> {
  const results: ToolContent = []
  // The model gets the words that the journal has, so that later turns repeat this request exactly.
  function* fail(
    { toolCallId, toolName, providerExecuted }: ApprovalRequest['toolCall'],
    value: string,
  ): Generator<AgentEvent> {
    if (!providerExecuted)
      results.push({ type: 'tool-result', toolCallId, toolName, output: { type: 'error-text', value } })
    yield* translator.fail(toolCallId, value)
  }

  for (const call of translator.calls.values()) {
    const isAsked = requests.some(({ toolCall }) => toolCall.toolCallId === call.toolCallId)
    if (!call.providerExecuted && !isAsked) yield* fail(call, NOT_RUN)
  }
  const responses = await Promise.all(requests.map((request) => approval(request, ask)))
  for (const [index, { approved, reason }] of responses.entries())
    if (!approved) yield* fail(requests[index]!.toolCall, `The user denied this call.${reason ? ` ${reason}` : ''}`)
  return [...results, ...responses]
}

async function approval({ approvalId, toolCall }: ApprovalRequest, ask: Turn['ask']): Promise<ToolApprovalResponse> {
  const { toolName: tool, toolCallId, providerExecuted } = toolCall
  const prompt = { text: `Allow ${tool}?`, tool, input: fieldsOf(toolCall.input), scope: `every call of ${tool}` }
  const answer = await ask({ kind: 'approval', ...prompt }, toolCallId)
  const reason = answer.decision === 'deny' ? answer.reason : undefined
  return { type: 'tool-approval-response', approvalId, approved: answer.decision === 'allow', reason, providerExecuted }
}
