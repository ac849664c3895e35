import type { AgentEvent, Answer, Continuation, Turn } from '@inkfirst/core'
import type { ModelMessage, ToolSet } from 'ai'
import { applyAnswers, failUnasked, requestsIn } from './approvals.ts'
import { askFor, serverRequests, type Waiting, withAllowedRun } from './ask.ts'
import { applyResults, clientCallsOf, type LastStep } from './client-calls.ts'
import type { Conversation } from './conversation.ts'
import { type Call, findTools } from './find-tools.ts'
import { parsedAgain } from './parsed-input.ts'
import type { Translator } from './translator.ts'
import { type WaitingStep, waitingStep } from './waiting-calls.ts'

/** How the turn goes on after a round. */
export interface Next {
  isOver?: boolean
  /** The SDK is given the answers to approvals, and runs the allowed calls before its next request. */
  hasApprovals?: boolean
  /** That request will have the results in the order that they came, where later turns have the order of the calls. */
  isOutOfOrder?: boolean
}

/** A round asks for all that a step's open calls wait for, and makes the conversation's next messages from the answers. */
export class Rounds {
  constructor(
    private readonly turn: Turn,
    private readonly conversation: Conversation,
    private readonly translator: Translator,
    private readonly app: { call: Call; tools?: ToolSet },
  ) {}

  /** `said` are the messages of the attempt that just ended. They are needed only if it asked for approvals. */
  async *ask(step: LastStep, said: ModelMessage[]): AsyncGenerator<AgentEvent, Next> {
    const { turn, translator } = this
    const client = yield* clientCallsOf(translator, step)
    const waiting = { requests: requestsIn(said, translator), client }
    const failed = yield* failUnasked(translator, waiting)
    if (waiting.requests.length === 0 && !client) return { isOver: true }
    const answers = await withAllowedRun(translator, waiting, yield* askFor(translator, waiting, turn), turn)
    return yield* this.#apply([...this.conversation.messages, ...said, ...failed], waiting, answers, step.tools)
  }

  /** Goes on from the answers to a round that another session asked. */
  async *resume(continuation: Continuation): AsyncGenerator<AgentEvent, Next> {
    const { turn, conversation, translator } = this
    await conversation.resume()
    const waiting = waitingStep(conversation.messages, turn.history, continuation)
    for (const call of waiting.calls) translator.calls.set(call.toolCallId, call)
    const failed = yield* failUnasked(translator, waiting)
    const answers = await withAllowedRun(translator, waiting, continuation.answers, turn)
    const tools = yield* this.#toolsFor(waiting)
    for (const request of waiting.requests.filter(({ toolCallId }) => waiting.toParse.includes(toolCallId))) {
      // The messages hold this same object.
      const call = translator.calls.get(request.toolCallId)!
      call.input = await parsedAgain(call, request, tools)
    }
    return yield* this.#apply([...waiting.messages, ...failed], waiting, answers, tools)
  }

  /** A later session may need tools' schemas and `toModelOutput` before it has made any request. */
  async *#toolsFor({ messages, calls, toParse, client }: WaitingStep): AsyncGenerator<AgentEvent, ToolSet | undefined> {
    const { call, tools = {} } = this.app
    const keys = client && !client.isPlain ? [...toParse, ...client.keys] : toParse
    const names = calls.filter(({ toolCallId }) => keys.includes(toolCallId)).map(({ toolName }) => toolName)
    if (names.every((name) => name in tools)) return tools
    const reply = messages.findLastIndex(({ role }) => role === 'assistant')
    return yield* findTools(call, messages.slice(0, reply), this.turn.signal, names)
  }

  /** Gives the answered calls their results. `messages` end with the step that waited. */
  async *#apply(
    messages: ModelMessage[],
    waiting: Waiting,
    answers: Record<string, Answer>,
    tools: ToolSet | undefined,
  ): AsyncGenerator<AgentEvent, Next> {
    const { conversation, translator } = this
    const { client } = waiting
    yield* applyResults(translator, client?.keys ?? [], answers, tools)
    const results = translator.said.take()
    const requests = serverRequests(waiting)
    if (requests.length > 0) {
      const content = yield* applyAnswers(translator, requests, answers)
      conversation.messages = [...messages, ...results, { role: 'tool', content }]
      return { hasApprovals: true, isOutOfOrder: client !== undefined }
    }
    if (!client?.isLast) await conversation.reread()
    return { isOver: client?.isLast }
  }
}
