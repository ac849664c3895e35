import type { HistoryBlock, HistoryMessage } from '@inkfirst/core'
import { HEARD, STEERED } from './demo-steering.ts'

/** How far a turn has come. A turn that has only begun has nothing but its message. */
export interface Progress {
  message: string
  /** The names of the tools that it has called. */
  called: string[]
  /** Its text since the last of those calls, apart from its answers to steering. */
  said: string
  /** Whether one of those calls has failed. */
  hasFailed: boolean
  /** What it was given besides the message. */
  context: string[]
}

export function progressOf(history: HistoryMessage[]): Progress {
  const start = history.findLastIndex((message, index) => isTyped(message) && !isSteering(history, index))
  const since = history.slice(start + 1)
  const blocks = since.flatMap(({ role, content }) => (role === 'assistant' ? content : []))
  return {
    message: textsOf(history[start]?.content ?? []).join('\n'),
    called: blocks.flatMap((block) => (block.type === 'tool_use' ? block.name : [])),
    said: textsOf(blocks.slice(blocks.findLastIndex(({ type }) => type === 'tool_use') + 1))
      .filter((text) => !text.startsWith(HEARD))
      .join(''),
    hasFailed: since.some(({ content }) => content.some((block) => block.type === 'tool_result' && block.is_error)),
    context: since.flatMap(({ role, content }) => (role === 'user' ? textsOf(content) : [])),
  }
}

function isTyped(message: HistoryMessage): boolean {
  return message.role === 'user' && !message.isContext && message.content.every(({ type }) => type !== 'tool_result')
}

function isSteering(history: HistoryMessage[], index: number): boolean {
  const next = history.find((message, at) => at > index && !isTyped(message))
  return next?.role === 'user' && textsOf(next.content).includes(STEERED)
}

function textsOf(blocks: HistoryBlock[]): string[] {
  return blocks.flatMap((block) => (block.type === 'text' ? block.text : []))
}
