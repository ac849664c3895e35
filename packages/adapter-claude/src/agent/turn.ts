import { nextRetry } from '@inkfirst/adapter-kit'
import {
  type AgentContext,
  type Content,
  type HistoryMessage,
  type ModelLimits,
  type Refusal,
  textContent,
} from '@inkfirst/core'

const GO_ON = '[Go on from where you were.]'

/** What it takes to go on with the running turn in another process, after the API has refused it. */
export class Turn {
  send?: string
  /** The command that set the goal which Claude is working on. */
  goal?: Content
  /** The refusal that the turn was last started again for. */
  #refusal?: Refusal
  #retries = 0
  /** The history that it was last started again with. */
  #sent?: HistoryMessage[]

  get isRetried(): boolean {
    return this.#retries > 0
  }

  /** Returns the refusal to try the turn again for, or `undefined` if the turn really ends. */
  retryFor(refusal: Refusal | undefined): Refusal | undefined {
    this.#refusal = nextRetry(refusal, this.#retries, this.#sent)
    if (this.#refusal) this.#retries++
    return this.#refusal
  }

  /** The history has all that the turn has said and done, so none of that happens twice. */
  async again(read: AgentContext['history'], limits: ModelLimits): Promise<Split> {
    const messages = (this.#sent = await read({ limits, refusal: this.#refusal, withTurn: true }))
    return this.goal ? { history: messages, input: this.goal } : splitTurn(messages)
  }
}

/** A transcript, and the message that makes Claude go on with the turn. */
interface Split {
  history: HistoryMessage[]
  input: Content
}

export function splitTurn(messages: HistoryMessage[]): Split {
  const isAnswered = ({ role, content }: HistoryMessage): boolean =>
    role === 'assistant' || content.some(({ type }) => type === 'tool_result')
  const end = messages.findLastIndex(isAnswered) + 1
  const input = messages.slice(end).flatMap(({ content }) => content as Content)
  return { history: messages.slice(0, end), input: input.length > 0 ? input : textContent(GO_ON) }
}
