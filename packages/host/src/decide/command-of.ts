import { type Agent, textOf } from '@inkfirst/core'
import type { CommandOf } from './send.ts'

/**
 * Text is a command only for an agent that has commands, or with `clearCommand`. The host does the clearing itself,
 * since a program that cleared its own session would remember other things than the chat does.
 */
export function commandsFor(agent: Agent | undefined, clearCommand: boolean): CommandOf {
  return (content) => {
    const text = textOf(content)
    const [, rest] = /^\/(?:clear|new|reset)(\s.*|)$/.exec(text.trim()) ?? []
    if (content.length === 1 && rest !== undefined) {
      const isBare = rest === '' && (clearCommand || agent?.isCommand !== undefined)
      if (isBare || agent?.isCommand?.(text.trim())) return 'clear'
    }
    return agent?.isCommand?.(text) ? 'command' : undefined
  }
}
