import type { AgentEvent } from './agent-events.ts'
import type { Agent, AgentContext, Session } from './agent.ts'
import type { Content } from './content.ts'
import { deferred } from './deferred.ts'
import { errorInfo, InkfirstError } from './errors.ts'
import type { HistoryMessage } from './history.ts'
import type { AgentOptions, Answer, Prompt } from './values.ts'

const EVENTS_PER_TICK = 256
/** A text is held until its end, so one that never ends must be ended here. */
const MAX_TEXT_LENGTH = 32 * 1024 * 1024

export interface Turn {
  /** The conversation, ending with the message to answer. */
  history: HistoryMessage[]
  /** Aborts on Stop, and when the chat closes. */
  signal: AbortSignal
  cwd: string
  options: AgentOptions
  /** Asks the user, and rejects if the turn is stopped first. A tool call's `key` ties the prompt to that call. */
  ask: (prompt: Prompt, key?: string) => Promise<Answer>
}

/** Yields the reply: a string is more text, and anything else an agent event. */
export type Reply = (turn: Turn) => AsyncIterable<string | AgentEvent>

/** An agent from one async generator, which is called once for each turn. */
export function generatorAgent(label: string, reply: Reply): Agent {
  return { label, start: (context) => new GeneratorSession(context, reply) }
}

class GeneratorSession implements Session {
  readonly #abort = new AbortController()
  readonly #exit = deferred()
  readonly #asked = new Map<string, (answer: Answer) => void>()
  #prompts = 0
  #running = Promise.resolve()
  /** The text or thinking that is streaming without a key. Any other item ends it. */
  #streaming?: { type: 'text' | 'thinking'; text: string }
  readonly exited = this.#exit.promise

  constructor(
    private readonly context: AgentContext,
    private readonly reply: Reply,
  ) {}

  send(id: string, content: Content): void {
    this.#running = this.#run(id, content).catch(this.#exit.reject)
  }

  answer(key: string, answer: Answer): void {
    this.#asked.get(key)?.(answer)
  }

  interrupt(): Promise<void> {
    this.#abort.abort()
    return this.#running
  }

  kill(): void {
    this.#abort.abort()
    this.#exit.resolve()
  }

  async #run(send: string, content: Content): Promise<void> {
    const { cwd, options, sink } = this.context
    const { signal } = this.#abort
    const history: HistoryMessage[] = [...(await this.context.history({ keep: true })), { role: 'user', content }]
    if (signal.aborted) return sink.emit({ type: 'turn_end', outcome: 'interrupted', rejected: true })
    sink.emit({ type: 'turn_start' })
    sink.emit({ type: 'accepted', send })
    try {
      let count = 0
      for await (const part of this.reply({ history, signal, cwd, options, ask: this.#ask.bind(this) })) {
        if (signal.aborted) return
        this.#emit(typeof part === 'string' ? { type: 'delta', text: part } : part)
        if (typeof part !== 'string' && part.type === 'turn_end') return
        await sink.ready()
        // A generator that never waits would keep the event loop from other chats, and from Stop.
        if (++count % EVENTS_PER_TICK === 0) await new Promise((resolve) => setTimeout(resolve))
      }
      if (!signal.aborted) this.#emit({ type: 'turn_end', outcome: 'done' })
    } catch (error) {
      this.#streaming = undefined
      if (!signal.aborted) sink.emit({ type: 'turn_end', outcome: 'error', text: errorInfo(error).message })
    }
  }

  #emit(event: AgentEvent): void {
    const { sink } = this.context
    const keyless = !('key' in event) || event.key === undefined
    const type = event.type === 'delta' ? (event.kind ?? 'text') : event.type
    if (this.#streaming && this.#streaming.type !== type && type !== 'usage' && type !== 'output') {
      sink.emit(this.#streaming)
      this.#streaming = undefined
    }
    if (keyless && (type === 'text' || type === 'thinking')) {
      this.#streaming = event.type === 'delta' ? { type, text: (this.#streaming?.text ?? '') + event.text } : undefined
      if (this.#streaming && this.#streaming.text.length > MAX_TEXT_LENGTH)
        throw new InkfirstError('too_large', 'The reply went over the limit of 32 Mi characters for one text.')
    }
    sink.emit(event)
  }

  #ask(prompt: Prompt, key = `prompt-${++this.#prompts}`): Promise<Answer> {
    const { signal } = this.#abort
    const answer = deferred<Answer>()
    const cancel = (): void => answer.reject(signal.reason)
    signal.addEventListener('abort', cancel)
    this.#asked.set(key, answer.resolve)
    if (signal.aborted) cancel()
    else this.#emit({ type: 'prompt', key, prompt })
    return answer.promise.finally(() => {
      signal.removeEventListener('abort', cancel)
      this.#asked.delete(key)
    })
  }
}
