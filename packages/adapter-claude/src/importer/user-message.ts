import { stripVTControlCharacters } from 'node:util'
import { type Content, type ImportEvent, textContent } from '@inkfirst/core'
import { type Block, contentOf, isInterruptMarker } from '../blocks.ts'
import { splitInjected } from './injected.ts'
import type { Line } from './line.ts'

// Claude Code stores much as user messages that no person typed. Each block is judged by itself.

const NOT_A_PERSON = /^(channel|peer|task-notification|coordinator|observer.*|auto-continuation)$/
const LOCAL =
  /^\s*<(command-(name|message|args)|(bash|local-command)-std(out|err)|(bash|user-memory|background-task)-input)>/
/** What a person types first to run a shell command, or to start a task in the background. */
const SIGNS = { 'bash-input': '!', 'background-task-input': '&' }

type UserEvent = Extract<ImportEvent, { type: 'user' }>

export function isFromProgram(origin: { kind?: string } | undefined): boolean {
  return NOT_A_PERSON.test(origin?.kind ?? '')
}

/** Whether a `queued_command` attachment is a message that a person typed during a turn. */
export function isTypedInTurn({ commandMode = 'prompt', isMeta, origin }: NonNullable<Line['attachment']>): boolean {
  return commandMode === 'prompt' && !isMeta && !isFromProgram(origin)
}

/** The events for a user message's blocks, other than tool results. */
export function userEvents(blocks: Block[], timestamp: string | undefined): ImportEvent[] {
  const typed: Content = []
  const context: Content = []
  const others: ImportEvent[] = []
  for (const block of blocks) {
    if (block.type !== 'text') typed.push(...contentOf([block]))
    else if (isInterruptMarker(block))
      others.push({ type: 'turn_end', outcome: 'stopped', text: 'Interrupted by the user.' })
    else {
      const { injected, fromAgent, rest } = splitInjected(block.text ?? '')
      for (const text of injected) context.push(...textContent(text))
      const local = localEvents(rest, timestamp)
      others.push(...said('output', fromAgent ?? '', timestamp), ...(local ?? []))
      if (!local && rest.trim()) typed.push({ type: 'text', text: rest })
    }
  }
  // An image pasted with a command is not a message of its own.
  const command = others.find((event): event is UserEvent => event.type === 'user' && event.kind === 'command')
  if (command && typed.every((block) => block.type !== 'text')) command.content = [...command.content, ...typed]
  else if (typed.length) others.push({ type: 'user', content: typed, timestamp })
  return [...others, ...contextEvents(context, timestamp)]
}

export function contextEvents(content: Content, timestamp: string | undefined): ImportEvent[] {
  return content.length ? [{ type: 'user', kind: 'context', content, timestamp }] : []
}

/** The events for a typed command and for its output. Undefined if the text is neither. */
export function localEvents(text: string, timestamp: string | undefined): ImportEvent[] | undefined {
  const tag = LOCAL.exec(text)?.[1]
  if (!tag) return undefined
  if (tag === 'user-memory-input') return said('output', `Added to memory: ${inside(text, tag)}`, timestamp)
  const source = tag.startsWith('bash') ? 'bash' : 'local-command'
  const output = stripVTControlCharacters(`${inside(text, `${source}-stdout`)}\n${inside(text, `${source}-stderr`)}`)
  return [
    ...said('command', commandOf(text, tag), timestamp),
    ...said('output', output.trim() === '(no content)' ? '' : output, timestamp),
  ]
}

/** A command as it was typed. Empty if the text starts with output. */
function commandOf(text: string, tag: string): string {
  if (tag in SIGNS) return SIGNS[tag as keyof typeof SIGNS] + inside(text, tag)
  if (!tag.startsWith('command-')) return ''
  const name = inside(text, 'command-name') || inside(text, 'command-message')
  return `/${name.replace(/^\//, '')} ${inside(text, 'command-args')}`
}

function inside(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`)
  const end = text.lastIndexOf(`</${tag}>`)
  return start < 0 ? '' : text.slice(start + tag.length + 2, end < start ? undefined : end).trim()
}

function said(kind: 'command' | 'output', text: string, timestamp: string | undefined): ImportEvent[] {
  return text.trim() ? [{ type: 'user', kind, content: textContent(text.trim()), timestamp }] : []
}
