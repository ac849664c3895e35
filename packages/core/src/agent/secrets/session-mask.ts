import type { Answer } from '../../schema/values.ts'
import type { AgentEvent } from '../agent-events.ts'
import { DurablePrompts } from './durable-prompts.ts'
import { EventMask } from './event-mask.ts'
import { maskValue } from './mask-value.ts'
import type { Secret } from './secrets-in.ts'

/** Each delta is searched for every secret, so a session that is sent new ones with each message drops the oldest. */
const MOST_EARLIER_SECRETS = 1000

/** Masks all that one session says. */
export class SessionMask {
  readonly #secrets: Secret[] = []
  readonly #events = new EventMask(this.#secrets)
  readonly #prompts: DurablePrompts

  constructor(emit: (event: AgentEvent) => void) {
    this.#prompts = new DurablePrompts(this.#secrets, (event) =>
      this.#events.apply(event).forEach((masked) => emit(masked)),
    )
  }

  /** Masks these too from now on. */
  add(secrets: Secret[]): void {
    const isRepeated = ({ name, text }: Secret): boolean => secrets.some((it) => it.text === text && it.name === name)
    const earlier = this.#secrets.filter((secret) => !isRepeated(secret)).slice(-MOST_EARLIER_SECRETS)
    this.#secrets.splice(0, Infinity, ...earlier, ...secrets)
  }

  emit(event: AgentEvent): void {
    this.#prompts.take(event)
  }

  value<T>(value: T): T {
    return maskValue(this.#secrets, value)
  }

  /** An answer to masked questions, in the agent's own words. */
  restore(answer: Answer): Answer {
    return this.#events.restore(answer)
  }
}
