import { type FitOptions, fitMessage, type HistoryMessage, type Refusal, type Turn } from '@inkfirst/core'
import { isDeepEqualData, type ModelMessage, type OnStepStartEvent } from 'ai'
import { type Binding, hasStaleThinking, partsOf, prefixAfter, setupOf } from './binding.ts'
import { modelMessages } from './model-messages.ts'
import { isUsual, lastTarget } from './given.ts'
import { bindsThinking, isSameModel, type Target, targetOf, UNKNOWN_TARGET } from './target.ts'
import { contentOf } from './tool-output.ts'
import type { Request } from './translator.ts'

/** A system prompt or tools that changed in this many turns in a row are expected to change again. */
const RESTLESS = 2

/** What one session has seen of the app's `call`. */
export interface Seen {
  target?: Target
  /** In how many turns in a row the system prompt or the tools changed. */
  changes: number
}

/**
 * Keeps one turn's messages right for the model that they go to. They are made for the model that answered last, and
 * each request is checked before it is sent, so a wrong guess costs no request.
 */
export class Conversation {
  messages: ModelMessage[]
  /** The bindings of signed thinking, by signature. */
  readonly bindings = new Map<string, Binding>()
  #target: Target
  /** The model whose limits the history was read with. */
  #fittedTo: Target
  #hasAsked = false

  constructor(
    private readonly turn: Turn,
    private readonly seen: Seen,
    private readonly fitFor: (target: Target) => FitOptions,
  ) {
    this.#fittedTo = seen.target ?? UNKNOWN_TARGET
    const guess = seen.target ?? lastTarget(turn.history) ?? UNKNOWN_TARGET
    this.#target = seen.changes < RESTLESS ? guess : { ...guess, setup: undefined }
    this.messages = this.#messagesOf(turn.history)
  }

  /** Makes the messages anew from the journal, which has all that the turn has done. Says whether they changed. */
  async reread(refusal?: Refusal): Promise<boolean> {
    const before = this.messages
    this.#fittedTo = this.#target
    this.messages = this.#messagesOf(await this.turn.refit({ ...this.fitFor(this.#target), refusal }))
    return !isDeepEqualData(before, this.messages)
  }

  /** Describes a request that is about to be sent, and says whether its messages are right for its model. */
  async check(step: OnStepStartEvent): Promise<{ request: Request; isRight: boolean }> {
    const target = targetOf(step.model)
    const isBound = bindsThinking(target)
    if (isBound) target.setup = await setupOf(step)
    const request = { target, tools: step.tools, prefix: isBound ? step.messages.reduce(prefixAfter, 0) : undefined }
    if (step.stepNumber > 0) return { request, isRight: !this.#needsMending(step) }

    const isFirst = !this.#hasAsked
    if (isFirst) this.seen.changes = this.seen.target?.setup === target.setup ? 0 : this.seen.changes + 1
    this.#hasAsked = true
    this.seen.target = this.#target = target
    // In a later round the journal may still lack what the SDK has just run, so there is nothing to compare with.
    const isOtherModel = !isSameModel(target, this.#fittedTo) && (!isFirst || (await this.reread()))
    const isStale = isBound && hasStaleThinking(step.messages, target.setup, this.bindings)
    // The app may have changed the messages too, so the next try has no signed thinking at all.
    if (isStale) this.#target = { ...target, setup: undefined }
    return { request, isRight: !isOtherModel && !isStale && (isFirst || !this.#needsMending(step)) }
  }

  /** Whether the last step left something that the SDK sends as it is, and that providers refuse. */
  #needsMending({ messages, tools = {} }: OnStepStartEvent): boolean {
    const lastReply = messages.findLastIndex(({ role }) => role === 'assistant')
    const { limits } = this.fitFor(this.#target)
    return messages
      .slice(Math.max(0, lastReply))
      .flatMap((message) => (message.role === 'user' ? [] : partsOf(message)))
      .some((part) => {
        if (part.type === 'tool-call')
          return !(part.providerExecuted || part.toolName in tools || isUsual(part.toolName))
        if (part.type !== 'tool-result') return false
        const content = contentOf(part.output)
        const fitted = fitMessage(content, limits).content
        return fitted.length === 0 ? part.output.type.startsWith('error') : !isDeepEqualData(fitted, content)
      })
  }

  #messagesOf(history: HistoryMessage[]): ModelMessage[] {
    return modelMessages(history, this.#target, this.bindings)
  }
}
