import { type Agent, type AgentEvent, type AgentOptions, generatorAgent, type Turn } from '@inkfirst/core'
import type {
  ModelMessage,
  TextStreamPart,
  ToolApprovalRequestOutput,
  ToolApprovalResponse,
  ToolContent,
  ToolSet,
} from 'ai'
import { describeError } from './describe-error.ts'
import { modelMessages } from './model-messages.ts'
import { fieldsOf, Translator } from './translator.ts'

export interface ModelCall {
  messages: ModelMessage[]
  /** Pass it on, or Stop can't end the request and the tools. */
  abortSignal: AbortSignal
  options: AgentOptions
  cwd: string
}

/** What is needed of the result of `streamText`. */
interface Streamed<TOOLS extends ToolSet> {
  fullStream: AsyncIterable<TextStreamPart<TOOLS>>
  response: PromiseLike<{ messages: ModelMessage[] }>
}

type Call<TOOLS extends ToolSet> = (call: ModelCall) => Streamed<TOOLS> | PromiseLike<Streamed<TOOLS>>

export interface AiSdkAgentOptions {
  label?: string
  /** Needed only for tools with `toModelOutput`, which the stream does not apply. */
  tools?: ToolSet
  /** Words for a failed call, which go into the journal. The default never quotes the error. */
  describeError?: (error: unknown) => string
}

const NOT_RUN = 'The tool was not run: it has no `execute`, or the reply was cut off.'

/** An agent from a `streamText` call. It is called for each turn, and again after each round of approvals. */
export function aiSdkAgent<TOOLS extends ToolSet>(call: Call<TOOLS>, options: AiSdkAgentOptions = {}): Agent {
  const { label = 'AI SDK', tools, describeError: describe = describeError } = options
  return generatorAgent(label, async function* (turn) {
    // However the turn ends, nothing that it started may go on.
    const over = new AbortController()
    const signal = AbortSignal.any([turn.signal, over.signal])
    try {
      yield* reply(call, { ...turn, signal }, new Translator(tools), describe)
    } catch (error) {
      if (signal.aborted) return
      // `streamText` reports only the errors in its stream.
      console.error(error)
      yield failure(describe(error))
    } finally {
      over.abort()
    }
  })
}

async function* reply<TOOLS extends ToolSet>(
  call: Call<TOOLS>,
  { history, signal, options, cwd, ask }: Turn,
  translator: Translator,
  describe: (error: unknown) => string,
): AsyncGenerator<AgentEvent> {
  let messages = modelMessages(history)
  for (;;) {
    const result = await call({ messages, abortSignal: signal, options, cwd })
    const requests: ToolApprovalRequestOutput<ToolSet>[] = []
    for await (const part of result.fullStream as AsyncIterable<TextStreamPart<ToolSet>>) {
      if (part.type === 'error') return yield failure(describe(part.error))
      if (part.type === 'abort') return yield failure('The model call timed out, or was aborted.')
      if (part.type === 'finish' && part.finishReason === 'error') return yield failure(describe(undefined))
      if (part.type === 'tool-approval-request') requests.push(part)
      yield* await translator.translate(part)
    }

    const content: ToolContent = []
    for (const { toolCallId, toolName, providerExecuted } of translator.calls.values()) {
      if (providerExecuted || requests.some(({ toolCall }) => toolCall.toolCallId === toolCallId)) continue
      content.push({ type: 'tool-result', toolCallId, toolName, output: { type: 'error-text', value: NOT_RUN } })
      yield* translator.fail(toolCallId, NOT_RUN)
    }
    if (requests.length === 0) return

    const responses = await Promise.all(requests.map((request) => approval(request, ask)))
    for (const [index, { approved, reason }] of responses.entries()) {
      const text = `The user denied this call.${reason ? ` ${reason}` : ''}`
      if (!approved) yield* translator.fail(requests[index]!.toolCall.toolCallId, text)
    }
    messages = [...messages, ...(await result.response).messages, { role: 'tool', content: [...content, ...responses] }]
  }
}

async function approval(
  { approvalId, toolCall }: ToolApprovalRequestOutput<ToolSet>,
  ask: Turn['ask'],
): Promise<ToolApprovalResponse> {
  const { toolName: tool, toolCallId, providerExecuted } = toolCall
  const prompt = { text: `Allow ${tool}?`, tool, input: fieldsOf(toolCall.input), scope: `every call of ${tool}` }
  const answer = await ask({ kind: 'approval', ...prompt }, toolCallId)
  const reason = answer.decision === 'deny' ? answer.reason : undefined
  return { type: 'tool-approval-response', approvalId, approved: answer.decision === 'allow', reason, providerExecuted }
}

function failure(text: string): AgentEvent {
  return { type: 'turn_end', outcome: 'error', text }
}
