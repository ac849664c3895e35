import { type Content, type HistoryMessage, type Refusal, textContent } from '@inkfirst/core'

const GO_ON = '[Go on from where you were.]'

/** What to rebuild a refused turn for, if anything. A size that the API didn't state may take a second try to find. */
export function nextRetry(refusal: Refusal | undefined, last: Refusal | undefined): Refusal | undefined {
  if (!refusal || !last) return refusal
  const isSize = refusal.cause === 'tokens' || refusal.cause === 'bytes'
  return isSize && !last.again ? { ...refusal, again: true } : undefined
}

/** Splits a history that has the running turn into a transcript, and the message that makes Claude go on with the turn. */
export function splitTurn(messages: HistoryMessage[]): { history: HistoryMessage[]; input: Content } {
  const isAnswered = ({ role, content }: HistoryMessage): boolean =>
    role === 'assistant' || content.some(({ type }) => type === 'tool_result')
  const end = messages.findLastIndex(isAnswered) + 1
  const input = messages.slice(end).flatMap(({ content }) => content as Content)
  return { history: messages.slice(0, end), input: input.length > 0 ? input : textContent(GO_ON) }
}
