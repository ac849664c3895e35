import type { ToolCallUpdate } from '@agentclientprotocol/sdk'
import { type AgentEvent, type Content, textContent, textOf } from '@inkfirst/core'
import type { Profile } from '../profiles/profile.ts'
import { type Call, inputOf, isEmpty, isOver, nameOf, newCall, updatedCall } from './call.ts'
import { contentIn, diffsIn, diffText } from './content.ts'

interface OpenCall {
  call: Call
  /** How the chat shows it so far. */
  shown?: 'pending' | 'call'
  /** The output that has been streamed. */
  streamed: string
  /** The diff that its approval showed. */
  diff?: string
  isDenied?: boolean
}

/**
 * The tool calls of a turn. A program describes a call bit by bit, and the journal has it once. So it is a `tool_input`
 * part until it runs with a known input, asks for approval or ends.
 */
export class Calls {
  /** The turn was cancelled. A program reports a command that this killed as completed. */
  isCancelled = false
  readonly #open = new Map<string, OpenCall>()
  readonly #ended = new Set<string>()

  constructor(private readonly profile: Profile) {}

  get isAnyOpen(): boolean {
    return this.#open.size > 0
  }

  find(id: string): Call | undefined {
    return this.#open.get(id)?.call
  }

  /** Some models use an id again, so an update that `isNew` starts another call under it. */
  update(update: ToolCallUpdate, isNew: boolean): AgentEvent[] {
    if (!isNew && this.#ended.has(update.toolCallId)) return []
    const open = this.#take(update)
    const { call } = open
    if (isOver(call)) return this.#end(open)
    if (open.shown === 'call') return streamOutput(open, update)
    if (call.status === 'in_progress' && !isEmpty(call.input)) return this.#journal(open)
    if (open.shown) return []
    open.shown = 'pending'
    return [{ type: 'part', part: { type: 'tool_input', key: call.id, name: nameOf(call) } }]
  }

  /** Journals the call that an approval is for. A call that is journalled already keeps its input. */
  ask(update: ToolCallUpdate): { call: Call; events: AgentEvent[] } {
    const known = this.#open.get(update.toolCallId)
    const open = known?.shown === 'call' ? known : this.#take(update)
    return { call: open.call, events: this.#journal(open) }
  }

  answered(id: string, outcome: Pick<OpenCall, 'diff' | 'isDenied'>): void {
    const open = this.#open.get(id)
    if (open) Object.assign(open, { ...outcome, diff: outcome.diff ?? open.diff })
  }

  /** Journals the calls that run though their input never came, so that they keep their place before what follows. */
  journalRunning(): AgentEvent[] {
    return [...this.#open.values()].flatMap((open) => (open.call.status === 'pending' ? [] : this.#journal(open)))
  }

  /** The host closes what is still open after this. */
  endTurn(): AgentEvent[] {
    const denied = [...this.#open.values()].filter(({ isDenied }) => isDenied)
    const events = [...denied.flatMap((open) => this.#end(open)), ...this.journalRunning()]
    this.#open.clear()
    this.#ended.clear()
    return events
  }

  #take(update: ToolCallUpdate): OpenCall {
    const id = update.toolCallId
    const open = this.#open.get(id) ?? { call: newCall(id), streamed: '' }
    const call = updatedCall(open.call, update)
    open.call = { ...call, ...this.profile.describe?.(call) }
    this.#open.set(id, open)
    this.#ended.delete(id)
    return open
  }

  #journal(open: OpenCall): AgentEvent[] {
    if (open.shown === 'call') return []
    open.shown = 'call'
    const { call } = open
    const details = { ...titled(call), ...(this.profile.checklist?.(call) && { isChecklist: true }) }
    return [{ type: 'tool_call', key: call.id, name: nameOf(call), input: inputOf(call), details }]
  }

  #end(open: OpenCall): AgentEvent[] {
    const { call } = open
    this.#open.delete(call.id)
    this.#ended.add(call.id)
    const isError = call.status !== 'completed' || open.isDenied
    const diff = isError ? undefined : (open.diff ?? (diffsIn(call.content).map(diffText).join('') || undefined))
    const cut = (this.isCancelled && call.kind === 'execute') || undefined
    const entries = !isError && this.profile.checklist?.(call)
    return [
      ...this.#journal(open),
      { type: 'tool_result', key: call.id, content: resultOf(open), isError, cut, diff, details: titled(call) },
      ...(entries ? [{ type: 'checklist', entries } as const] : []),
    ]
  }
}

function titled(call: Call): { title?: string } {
  return call.title && call.title !== nameOf(call) ? { title: call.title } : {}
}

/** An update has the whole output so far. If that does not go on from what was streamed, the result will have it. */
function streamOutput(open: OpenCall, { content }: ToolCallUpdate): AgentEvent[] {
  const whole = textOf(contentIn(content ?? []))
  if (open.call.status !== 'in_progress' || whole.length <= open.streamed.length || !whole.startsWith(open.streamed))
    return []
  const text = whole.slice(open.streamed.length)
  open.streamed = whole
  return [{ type: 'delta', kind: 'output', key: open.call.id, text }]
}

function resultOf({ call, streamed, isDenied }: OpenCall): Content {
  if (isDenied) return textContent('The user denied this call.')
  const content = contentIn(call.content)
  if (content.length > 0) return content
  const { output = streamed } = call
  return textContent(typeof output === 'string' ? output : JSON.stringify(output))
}
