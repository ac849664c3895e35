import type { AgentEvent } from '../agent-events.ts'
import type { AgentContext } from '../agent.ts'
import type { Content } from '../../schema/content.ts'
import { InkfirstError } from '../../util/errors.ts'
import { fitMessage } from './fit-message.ts'
import type { HistoryMessage } from './messages.ts'
import type { FitOptions, HistoryOptions } from './options.ts'
import { SIGNED, SignedThinking } from './signed-thinking.ts'

export interface Message {
  content: Content
  isContext?: true
}

/** The history of one turn of a generator, which ends with the message to answer or with what came of it. */
export class TurnHistory {
  /** Absent if the generator names a provider, and so looks after its own thinking. */
  readonly #signed?: SignedThinking
  #hasBegun = false
  #notice?: string

  constructor(
    private readonly context: AgentContext,
    /** It is absent if the turn goes on from the answers to its prompts. */
    private readonly message: Message | undefined,
    private readonly fit: FitOptions,
    label: string,
  ) {
    if (!fit.provider) this.#signed = new SignedThinking([label, context.cwd, context.options])
  }

  /** Takes each event of the reply, and gives it back as it should be journalled. */
  record(event: AgentEvent): AgentEvent {
    this.#hasBegun = true
    return this.#signed?.stamp(event) ?? event
  }

  async read(more: HistoryOptions = {}): Promise<HistoryMessage[]> {
    const options = { provider: SIGNED, ...this.fit, ...more, keep: true }
    const history = await (this.#hasBegun || options.refusal ? this.#withTurn(options) : this.#withMessage(options))
    return this.#signed?.check(history) ?? history
  }

  async #withMessage(options: HistoryOptions): Promise<HistoryMessage[]> {
    const earlier = await this.context.history(options)
    if (!this.message) return earlier
    const { content, notice } = fitMessage(this.message.content, options.limits)
    if (notice && notice !== this.#notice) this.context.sink.emit({ type: 'notice', text: notice })
    this.#notice = notice
    return [...earlier, { role: 'user', ...this.message, content }]
  }

  async #withTurn(options: HistoryOptions): Promise<HistoryMessage[]> {
    const history = await this.context.history({ ...options, withTurn: true })
    // Going on from a history that lacks this turn would run its tools again.
    if (history.at(-1)?.role !== 'user')
      throw new InkfirstError(
        'agent_failed',
        "The history lacks the running turn. Pass `history`'s options on to the host's.",
      )
    return history
  }
}
