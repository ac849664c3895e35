import { maybe, OpenPrompts, type PromptRequest } from '@inkfirst/adapter-kit'
import { type AgentEvent, type Answer, Fields, textContent } from '@inkfirst/core'
import { z } from 'zod'
import type { CodexTranslator } from '../translator/index.ts'
import { type Ask, commandApproval, fileApproval, permissionsApproval } from './approvals.ts'
import type { ChatThread } from './chat-thread.ts'
import type { Connection, Incoming } from './connection.ts'
import type { Patches } from './patches.ts'
import { elicitation, modelQuestions } from './questions.ts'

const QUESTIONS = 'item/tool/requestUserInput'
const RequestId = z.union([z.string(), z.number()])
type RequestId = z.infer<typeof RequestId>

const Place = z.object({
  threadId: maybe(z.string()),
  turnId: maybe(z.string()),
  itemId: maybe(z.string()),
  requestId: maybe(RequestId),
})
type Place = z.infer<typeof Place>

interface Open extends Ask, Place {
  id: RequestId
  /** The model's questions have no item. A call stands in, so that they and their answers are in the history. */
  call?: { key: string; parent?: string }
}

/** Codex's requests, from their prompt to their response. Each gets one, since Codex waits for it. */
export class Prompts {
  readonly #open = new OpenPrompts<Open & PromptRequest>()
  /** While it is set, nobody is asked, and each request is declined for this reason. */
  #refusal?: string

  constructor(
    private readonly connection: Connection,
    private readonly translator: CodexTranslator,
    private readonly patches: Patches,
    private readonly thread: Pick<ChatThread, 'hasSandbox'>,
    private readonly cwd: string,
  ) {}

  /** Call it with every message, before it is translated. */
  receive({ id, method, params }: Incoming): AgentEvent[] {
    const endsRequests = method === 'serverRequest/resolved' || method === 'turn/completed'
    if (id === undefined && !endsRequests) return []
    const fields = Fields.safeParse(params).data ?? {}
    const place = Place.parse(fields)
    if (id !== undefined) return this.#ask(id, method, fields, place)
    // Codex may say that a request is over only after its turn is.
    return this.#open.cancel((open) =>
      method === 'turn/completed' ? open.threadId === place.threadId : open.id === place.requestId,
    )
  }

  answer(key: string, answer: Answer): AgentEvent[] {
    return this.#open.answer(key, answer)
  }

  /** Cancels the open prompts, and declines all requests until `allowAgain`. */
  refuseAll(reason: string): AgentEvent[] {
    this.#refusal = reason
    return this.#open.cancel()
  }

  allowAgain(): void {
    this.#refusal = undefined
  }

  /** With no answer, the request is declined. */
  #respond(open: Open, answer: Answer | undefined): AgentEvent[] {
    const response = open.response(answer ?? { decision: 'deny' })
    const reason = answer?.decision === 'deny' ? answer.reason : undefined
    const why = reason ?? this.#refusal
    if (why && open.itemId) this.translator.thread(open.threadId)?.reasons.set(open.itemId, why)
    const respond = (): void => this.connection.respond(open.id, response)
    if (reason) this.#explain(open, reason).then(respond, respond)
    else respond()
    if (!open.call) return []
    const isError = answer?.decision !== 'reply'
    const text = isError ? `The user did not answer. ${why ?? ''}`.trim() : JSON.stringify(response)
    return [{ type: 'tool_result', ...open.call, content: textContent(text), isError, cut: !answer }]
  }

  #ask(id: RequestId, method: string, params: Fields, place: Place): AgentEvent[] {
    const ask = this.#askFor(method, params, place)
    if (!ask) {
      this.connection.respond(id, undefined)
      return []
    }
    if (this.#refusal) return this.#respond({ ...ask, ...place, id }, undefined)
    const key = `request_${id}`
    const parent = this.translator.thread(place.threadId)?.parent
    const call = method === QUESTIONS ? { key: place.itemId ?? key, parent } : undefined
    const open = { ...ask, ...place, id, call }
    const events = this.#open.open(key, { ...open, respond: (answer) => this.#respond(open, answer) })
    if (!call) return events
    return [
      { type: 'tool_call', ...call, name: 'request_user_input', input: { questions: params.questions } },
      ...events,
    ]
  }

  #askFor(method: string, params: Fields, { itemId = '' }: Place): Ask | undefined {
    switch (method) {
      case 'item/commandExecution/requestApproval':
        return commandApproval(params, this.cwd, this.thread.hasSandbox)
      case 'item/fileChange/requestApproval':
        return fileApproval(params, () => this.patches.preview(itemId))
      case 'item/permissions/requestApproval':
        return permissionsApproval(params)
      case 'mcpServer/elicitation/request':
        return elicitation(params)
      case QUESTIONS:
        return modelQuestions(params)
      default:
        return undefined
    }
  }

  /** A response has no field for the user's reason, so that is sent into the turn as a message. */
  #explain({ threadId, turnId }: Place, reason: string): Promise<unknown> {
    const input = [{ type: 'text', text: reason }]
    return this.connection.request('turn/steer', { threadId, expectedTurnId: turnId, input })
  }
}
