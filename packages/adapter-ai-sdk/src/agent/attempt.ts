import type { ModelMessage, OnStepStartEvent, TextStreamPart, ToolSet } from 'ai'
import { partsOf } from './binding.ts'
import { watchSteps } from './watch-steps.ts'

export type StreamPart = TextStreamPart<ToolSet>

/** What is needed of the result of `streamText`. */
export interface Streamed<TOOLS extends ToolSet = ToolSet> {
  fullStream: AsyncIterable<TextStreamPart<TOOLS>>
  response: PromiseLike<{ messages: ModelMessage[] }>
}

export interface AttemptOptions {
  messages: ModelMessage[]
  signal: AbortSignal
  /** The calls that were just approved. The SDK runs them before its first request. */
  approved: string[]
  /** Sees each request before it is sent. If it gives false, the request is never sent and the attempt ends. */
  allows: (step: OnStepStartEvent) => Promise<boolean>
}

/** One run of the app's `call`. */
export class Attempt {
  /** Whether it ended at a request that was not allowed. */
  isHeld = false
  result?: Streamed
  readonly #over = new AbortController()
  #wake?: () => void
  /** The last request that was seen. */
  #step?: OnStepStartEvent

  constructor(private readonly options: AttemptOptions) {}

  /** The stream's parts. However it ends, nothing that the call started goes on. */
  async *run(call: (signal: AbortSignal) => Streamed | PromiseLike<Streamed>): AsyncGenerator<StreamPart> {
    const { messages, approved } = this.options
    const signal = AbortSignal.any([this.options.signal, this.#over.signal])
    watchSteps(signal, messages, (step) => this.#see(step))
    const running = new Set(approved)
    let [finished, isWhole] = [0, false]
    try {
      this.result = await call(signal)
      const parts = this.result.fullStream[Symbol.asyncIterator]()
      for (let next = parts.next(); ;) {
        // The SDK runs ahead of this loop, so what came before a held request may still be in the stream.
        if (this.isHeld && running.size === 0 && finished === this.#step?.stepNumber) return
        const got = await (this.isHeld ? next : this.#nextOrHeld(next))
        if (got === 'held') continue
        if (got.done) return void (isWhole = true)
        const part = got.value
        if (part.type === 'finish-step') finished++
        if (part.type === 'tool-error' || (part.type === 'tool-result' && !part.preliminary))
          running.delete(part.toolCallId)
        yield part
        next = parts.next()
      }
    } finally {
      if (!isWhole) this.#over.abort()
    }
  }

  /** `Promise.race` would keep every part of a long reply in memory, through the promise that never settles. */
  #nextOrHeld<T>(next: Promise<T>): Promise<T | 'held'> {
    return new Promise((resolve, reject) => {
      this.#wake = () => resolve('held')
      next.then(resolve, reject)
    })
  }

  async #see(step: OnStepStartEvent): Promise<void> {
    if (!this.#isOwn(step)) return
    this.#step = step
    if (await this.options.allows(step)) return
    this.isHeld = true
    this.#wake?.()
    // The SDK ignores an error here, and some models ignore an abort. Only a promise that never settles keeps the
    // request from being sent.
    await new Promise(() => {})
  }

  /** The app's `call` and its tools may pass our signal and messages on to model calls of their own. */
  #isOwn(step: OnStepStartEvent): boolean {
    const last = this.#step
    if (last)
      return step.stepNumber === last.stepNumber + 1 && step.tools === last.tools && step.stopWhen === last.stopWhen
    const parts = step.messages.filter(({ role }) => role === 'tool').flatMap(partsOf)
    const hasResult = (id: string): boolean =>
      parts.some((part) => part.type === 'tool-result' && part.toolCallId === id)
    return this.result !== undefined && step.stepNumber === 0 && this.options.approved.every(hasResult)
  }
}
