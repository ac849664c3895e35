import { type AgentEvent, textContent, textOf, type Turn } from '@inkfirst/core'

/** A history doesn't say which messages steered a turn, so the agent puts this after them. */
export const STEERED = 'That steered the turn, and began no new one.'
export const HEARD = 'I heard you: '

/** Takes the steering messages that have come, and says them back. */
export function* heed(turn: Turn): Generator<AgentEvent> {
  const heard = turn.hear().map((content) => `“${textOf(content.slice(-1)).slice(0, 200)}”`)
  if (heard.length === 0) return
  yield { type: 'context', content: textContent(STEERED) }
  yield { type: 'text', text: `${HEARD}${heard.join(' and ')}.` }
}
