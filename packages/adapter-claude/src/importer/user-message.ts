import { stripVTControlCharacters } from 'node:util'
import { type Content, type ImportEvent, textContent } from '@inkfirst/core'
import { type Block, contentOf, isInterruptMarker } from '../blocks.ts'

// Claude Code stores much as user messages that no person typed. Each block is judged by itself.

const INJECTED = [
  'system-reminder',
  'ide_\\w+',
  '[a-z-]+-notification',
  '[a-z-]+-hook',
  'teammate-message',
  'cross-session-message',
  'agent-message',
  'local-command-caveat',
  'fork-boilerplate',
  'channel',
  'tick',
].join('|')
const LEADING = new RegExp(`^\\s*(?:Another Claude session sent a message[^<]*)?<(${INJECTED})[\\s>]`)
const REMINDER = { start: '\n<system-reminder>', end: '</system-reminder>' }
const NOT_A_PERSON = /^(channel|peer|task-notification|coordinator|observer.*|auto-continuation)$/

export function isFromProgram(origin: { kind?: string } | undefined): boolean {
  return NOT_A_PERSON.test(origin?.kind ?? '')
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
      const { injected, rest } = splitInjected(block.text ?? '')
      context.push(...injected.flatMap(textContent))
      const local = localEvents(rest, timestamp)
      if (local) others.push(...local)
      else if (rest.trim()) typed.push({ type: 'text', text: rest })
    }
  }
  return [
    ...others,
    ...(typed.length ? [{ type: 'user' as const, content: typed, timestamp }] : []),
    ...contextEvents(context, timestamp),
  ]
}

export function contextEvents(content: Content, timestamp: string | undefined): ImportEvent[] {
  return content.length ? [{ type: 'user', kind: 'context', content, timestamp }] : []
}

/** Takes the program's tags off both ends of a text. */
function splitInjected(text: string): { injected: string[]; rest: string } {
  const injected: string[] = []
  let rest = text
  for (let match; (match = LEADING.exec(rest));) {
    const closing = `</${match[1]}>`
    const end = rest.indexOf(closing)
    if (end < 0) break
    // What follows another session's message is the program's advice on it.
    const length =
      match[1]!.endsWith('-message') || match[1]!.endsWith('-notification') ? rest.length : end + closing.length
    injected.push(rest.slice(0, length))
    rest = rest.slice(length).trimStart()
  }
  for (let start; rest.trimEnd().endsWith(REMINDER.end) && (start = rest.lastIndexOf(REMINDER.start)) >= 0;) {
    injected.push(rest.slice(start + 1))
    rest = rest.slice(0, start).trimEnd()
  }
  return { injected, rest }
}

/** The events for a typed command or for its output. Undefined if the text is neither. */
export function localEvents(text: string, timestamp: string | undefined): ImportEvent[] | undefined {
  const tag = /^\s*<([a-z-]+)>/.exec(text)?.[1] ?? ''
  const inside = (name: string): string => {
    const start = text.indexOf(`<${name}>`)
    const end = text.lastIndexOf(`</${name}>`)
    return start < 0 ? '' : text.slice(start + name.length + 2, end < start ? undefined : end).trim()
  }
  const said = (kind: 'command' | 'output', words: string): ImportEvent[] =>
    words.trim() ? [{ type: 'user', kind, content: textContent(words.trim()), timestamp }] : []

  if (tag === 'bash-input') return said('command', `!${inside(tag)}`)
  if (tag === 'user-memory-input') return said('output', `Added to memory: ${inside(tag)}`)
  if (/^command-(name|message|args)$/.test(tag)) {
    const name = (inside('command-name') || inside('command-message')).replace(/^\//, '')
    return said('command', `/${name} ${inside('command-args')}`)
  }
  const source = /^(bash|local-command)-std(?:out|err)$/.exec(tag)?.[1]
  if (!source) return undefined
  return said('output', stripVTControlCharacters(`${inside(`${source}-stdout`)}\n${inside(`${source}-stderr`)}`))
}
