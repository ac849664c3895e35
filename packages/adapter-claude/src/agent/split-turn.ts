import { type Content, type HistoryMessage, textContent } from '@inkfirst/core'

const GO_ON = '[Go on from where you were.]'

/** Splits a history that has the running turn into a transcript, and the message that makes Claude go on with the turn. */
export function splitTurn(messages: HistoryMessage[]): { history: HistoryMessage[]; input: Content } {
  const isAnswered = ({ role, content }: HistoryMessage): boolean =>
    role === 'assistant' || content.some(({ type }) => type === 'tool_result')
  const end = messages.findLastIndex(isAnswered) + 1
  const input = messages.slice(end).flatMap(({ content }) => content as Content)
  return { history: messages.slice(0, end), input: input.length > 0 ? input : textContent(GO_ON) }
}
