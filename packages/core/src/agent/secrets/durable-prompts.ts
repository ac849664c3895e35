import { limitDepth } from '../../util/nesting.ts'
import type { AgentEvent, AgentEventOf } from '../agent-events.ts'
import { maskValue } from './mask-value.ts'
import type { Secret } from './secrets-in.ts'

/**
 * A later session knows a tool's input and a question's choices only from the journal, where their secrets are masked.
 * So if masking changes any of those, no prompt of that round is durable, and only this session takes the answers.
 */
export class DurablePrompts {
  /** The keys of the open tool calls whose input has a secret. */
  readonly #maskedCalls = new Set<string>()
  readonly #round: AgentEventOf<'prompt'>[] = []

  constructor(
    private readonly secrets: Secret[],
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  take(event: AgentEvent): void {
    if (event.type === 'prompt' && event.durable) {
      // The prompts of one round come in the same tick.
      if (this.#round.push(event) === 1) queueMicrotask(() => this.#endRound())
      return
    }
    if (this.#round.length > 0) this.#endRound()
    if (event.type === 'tool_call' && this.#hasSecret(event.input)) this.#maskedCalls.add(event.key)
    if ((event.type === 'tool_result' || event.type === 'retraction') && event.key !== undefined)
      this.#maskedCalls.delete(event.key)
    if (event.type === 'turn_end') this.#maskedCalls.clear()
    this.emit(event)
  }

  #endRound(): void {
    const round = this.#round.splice(0)
    const isMasked = this.#maskedCalls.size > 0 || this.#hasSecret(round.map(({ prompt }) => prompt))
    for (const event of round) this.emit(isMasked ? { ...event, durable: undefined } : event)
  }

  #hasSecret(value: unknown): boolean {
    const whole = limitDepth(value)
    return maskValue(this.secrets, whole) !== whole
  }
}
