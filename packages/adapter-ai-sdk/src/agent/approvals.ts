import { limitDepth } from '@inkfirst/adapter-kit'
import type { AgentEvent, Answer, Prompt, Turn } from '@inkfirst/core'
import { isDeepEqualData, type ModelMessage, type ToolApprovalRequest, type ToolContent } from 'ai'
import { partsOf } from './binding.ts'
import { providerDataOf } from './given.ts'
import { UNKNOWN_TARGET } from './target.ts'
import { fieldsOf, type OpenCall, type Translator } from './translator.ts'

const NOT_RUN = 'The tool was not run: it has no `execute`, or the reply was cut off.'

/** The approvals that these messages ask for, of the calls that are still open. */
export function requestsIn(messages: ModelMessage[], { calls }: Translator): ToolApprovalRequest[] {
  const requests = messages.flatMap(partsOf).filter((part) => part.type === 'tool-approval-request')
  return requests.filter(({ toolCallId }) => calls.has(toolCallId))
}

/** Fails the app's open calls that have no approval to wait for, and returns their results. */
export function* failUnasked(
  translator: Translator,
  requests: ToolApprovalRequest[],
): Generator<AgentEvent, ToolContent> {
  const results: ToolContent = []
  for (const call of translator.calls.values()) {
    const isAsked = requests.some(({ toolCallId }) => toolCallId === call.toolCallId)
    if (!call.providerExecuted && !isAsked) results.push(...(yield* fail(translator, call, NOT_RUN)))
  }
  return results
}

/** Asks for all of a step's approvals at once, and returns the answers by call. Nothing else of the turn may be running. */
export async function* askFor(
  translator: Translator,
  requests: ToolApprovalRequest[],
  { ask, askDurably }: Turn,
): AsyncGenerator<AgentEvent, Record<string, Answer>> {
  const calls = requests.map(({ toolCallId }) => translator.calls.get(toolCallId)!)
  const prompts = calls.map((call) => [call.toolCallId, promptFor(call)] as const)
  if (!calls.every(isJournalledWhole))
    return Object.fromEntries(
      await Promise.all(prompts.map(async ([key, prompt]) => [key, await ask(prompt, key)] as const)),
    )

  // A later session can make up a request that is only an id. Any other has to be journalled.
  const approvals = requests.filter(
    (request, index) =>
      calls[index]!.providerExecuted || request.signature !== undefined || 'inputSchemaInput' in request,
  )
  if (approvals.length > 0)
    yield { type: 'context', content: [], providerData: providerDataOf({ ...UNKNOWN_TARGET, approvals }) }
  return await askDurably(Object.fromEntries(prompts))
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
    responses.push({ type: 'tool-approval-response', approvalId, approved, reason, providerExecuted })
    if (!approved)
      results.push(...(yield* fail(translator, call, `The user denied this call.${reason ? ` ${reason}` : ''}`)))
  }
  return [...results, ...responses]
}

/** The model gets the words that the journal has, so that later turns repeat this request exactly. */
function* fail(translator: Translator, call: OpenCall, value: string): Generator<AgentEvent, ToolContent> {
  const { toolCallId, toolName, providerExecuted } = call
  yield* translator.fail(toolCallId, value)
  return providerExecuted ? [] : [{ type: 'tool-result', toolCallId, toolName, output: { type: 'error-text', value } }]
}

function promptFor({ toolName: tool, input }: OpenCall): Prompt {
  return { kind: 'approval', text: `Allow ${tool}?`, tool, input: fieldsOf(input), scope: `every call of ${tool}` }
}

/** A tool's schema may have made its input into something that JSON can't hold, such as a `Date` or a `Map`. */
function isJournalledWhole({ input }: OpenCall): boolean {
  const journalled = JSON.parse(JSON.stringify(limitDepth({ input: fieldsOf(input) }))) as unknown
  return isDeepEqualData(journalled, { input })
}
