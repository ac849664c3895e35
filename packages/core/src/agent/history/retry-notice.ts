import type { AgentEvent } from '../agent-events.ts'
import { noticeOf } from './fit.ts'

const ANSWERS = new Set<AgentEvent['type']>(['delta', 'text', 'thinking', 'tool_call'])

/** Holds back what a retry left out until the model answers. If the turn fails, later turns lose none of it. */
export class RetryNotice {
  #sentences: string[] = []

  add(sentences: string[]): void {
    this.#sentences.push(...sentences)
  }

  /** Takes each of the agent's events, and returns the notice to journal before it, if one is due. */
  before(event: AgentEvent): AgentEvent | undefined {
    const isEnd = event.type === 'turn_end'
    if (this.#sentences.length === 0 || !(isEnd || ANSWERS.has(event.type))) return undefined
    const text = noticeOf(this.#sentences.splice(0))!
    return isEnd && event.outcome !== 'done' ? undefined : { type: 'notice', text }
  }
}
