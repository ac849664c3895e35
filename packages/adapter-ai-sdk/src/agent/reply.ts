import { nextRetry, refusalHint } from '@inkfirst/adapter-kit'
import type { AgentEvent, Continuation, Turn } from '@inkfirst/core'
import type { ModelMessage, OnStepStartEvent, StepResult, ToolSet } from 'ai'
import { applyAnswers, askFor, failUnasked, requestsIn } from './approvals.ts'
import { Attempt } from './attempt.ts'
import type { Conversation } from './conversation.ts'
import { refusalIn } from './refusal.ts'
import { isTextResult, type Streamed } from './stream-part.ts'
import { StreamError } from './ui-stream.ts'
import { type Request, Translator, usageOf } from './translator.ts'
import { waitingStep } from './waiting-calls.ts'

/**
 * After this many held-back requests in a row, the next is sent as it is, because the app's `call` keeps changing the
 * model.
 */
const MOST_HELD = 2
/** The app's `stopWhen` can't be seen from here, so this limit ends a turn in which every step is refused. */
const MOST_REFUSALS = 20

export interface ReplyOptions {
  call: (messages: ModelMessage[], signal: AbortSignal) => Streamed | PromiseLike<Streamed>
  tools?: ToolSet
  describe: (error: unknown) => string
}

/** How an attempt ended, if the turn may go on. */
type Outcome = { isAsking: boolean } | { error: unknown } | 'over'

/** One turn: it calls the app again after each round of approvals, and when a request was held back or refused. */
export class Reply {
  readonly #translator: Translator
  /** Counted since the model last answered. */
  #held = 0
  #tries = 0
  #refusals = 0
  /** The steps of attempts that were cut short, which the SDK no longer counts towards `stopWhen`. */
  #earlierSteps: StepResult<ToolSet>[] = []
  #steps: StepResult<ToolSet>[] = []
  #isStopped = false

  constructor(
    private readonly turn: Turn,
    private readonly conversation: Conversation,
    private readonly options: ReplyOptions,
  ) {
    this.#translator = new Translator(conversation.bindings, options.tools)
  }

  async *events(): AsyncGenerator<AgentEvent> {
    const { conversation, turn } = this
    const translator = this.#translator
    if (turn.continuation && !turn.continuation.content) yield* this.#takeAnswers(turn.continuation)
    for (let approved = translator.running; ;) {
      const { messages } = conversation
      const requests: Request[] = []
      const attempt = new Attempt({
        messages,
        signal: turn.signal,
        approved,
        onTools: (tools) => translator.noteTools(tools),
        allows: (step) => this.#allows(step, requests),
        isDoomed: (step) => conversation.isDoomed(step),
      })
      const outcome = yield* this.#follow(attempt, messages, requests)
      if (outcome === 'over' || this.#isStopped) return
      const streamed = translator.said.take()
      approved = []
      this.#earlierSteps.push(...this.#steps.splice(0))

      if ('error' in outcome) {
        if (!(await this.#mend(outcome.error))) return yield failure(this.#describe(outcome.error))
      } else if (attempt.isHeld) await conversation.reread()
      else {
        const result = attempt.result!
        const said = !outcome.isAsking ? [] : isTextResult(result) ? (await result.response).messages : streamed
        const asked = requestsIn(said, translator)
        const failed = yield* failUnasked(translator, asked)
        if (asked.length === 0) return
        const answered = yield* applyAnswers(translator, asked, yield* askFor(translator, asked, turn))
        approved = translator.running
        this.#earlierSteps = []
        conversation.messages = [...messages, ...said, { role: 'tool', content: [...failed, ...answered] }]
      }
    }
  }

  /** Goes on from approvals that another session asked for. */
  async *#takeAnswers(continuation: Continuation): AsyncGenerator<AgentEvent> {
    const { conversation, turn } = this
    const translator = this.#translator
    await conversation.resume()
    const { messages, calls, requests } = waitingStep(conversation.messages, turn.history, continuation)
    for (const call of calls) translator.calls.set(call.toolCallId, call)
    const failed = yield* failUnasked(translator, requests)
    const answered = yield* applyAnswers(translator, requests, continuation.answers)
    conversation.messages = [...messages, { role: 'tool', content: [...failed, ...answered] }]
  }

  /** A request is added to `seen` before the stream starts its step. */
  async *#follow(attempt: Attempt, messages: ModelMessage[], seen: Request[]): AsyncGenerator<AgentEvent, Outcome> {
    const translator = this.#translator
    let isAsking = false
    for await (const part of attempt.run((signal) => this.options.call(messages, signal))) {
      translator.shown.isForClients = !isTextResult(attempt.result!)
      for (const step of attempt.takeSteps()) yield usageOf(step)
      if (part.type === 'error') return { error: part.error }
      if (part.type === 'abort' || (part.type === 'finish' && part.finishReason === 'error')) {
        yield failure(
          part.type === 'abort' ? 'The model call timed out, or was aborted.' : this.options.describe(undefined),
        )
        return 'over'
      }
      if (part.type === 'start-step') translator.startStep(seen.shift())
      if (part.type === 'finish-step') this.#tries = 0
      if (part.type === 'tool-approval-request') isAsking = true
      yield* await translator.translate(part)
    }
    yield* attempt.takeSteps().map(usageOf)
    return { isAsking }
  }

  #describe(error: unknown): string {
    return error instanceof StreamError && error.message ? error.message : this.options.describe(error)
  }

  async #allows(step: OnStepStartEvent, seen: Request[]): Promise<boolean> {
    this.#steps = [...step.steps]
    if (this.#earlierSteps.length > 0 && step.stepNumber > 0) {
      const steps = [...this.#earlierSteps, ...step.steps]
      const verdicts = await Promise.all([step.stopWhen ?? []].flat().map(async (isMet) => isMet({ steps })))
      if ((this.#isStopped = verdicts.some(Boolean))) return false
    }
    const { request, isRight } = await this.conversation.check(step)
    this.#held = isRight || step.stepNumber > 0 ? 0 : this.#held + 1
    seen.push(request)
    return isRight || this.#held > MOST_HELD
  }

  /** Makes a shorter or plainer request, if the error calls for that and the refused step has shown nothing. */
  async #mend(error: unknown): Promise<boolean> {
    if (this.#translator.isMidStep || ++this.#refusals > MOST_REFUSALS) return false
    for (;;) {
      const refusal = nextRetry(refusalIn(error), this.#tries++)
      if (!refusal) return false
      // The same request would only be refused again.
      if (!(await this.conversation.mend(refusal))) continue
      this.turn.hint(refusalHint(refusal))
      return true
    }
  }
}

export function failure(text: string): AgentEvent {
  return { type: 'turn_end', outcome: 'error', text }
}
