import { titleOf } from '@inkfirst/adapter-kit/files'
import type { ImportEvent } from '@inkfirst/core'
import QuickLRU from 'quick-lru'
import { assistantEvent, type Block, contentOf, isSynthetic, type Message, plainText, resultEvent } from '../blocks.ts'
import { TodoList } from '../todo-list.ts'
import { attachmentContent } from './attachments.ts'
import { Calls } from './calls.ts'
import type { Line } from './line.ts'
import { Title } from './title.ts'
import { UsageCounter } from './usage-counter.ts'
import { contextEvents, isFromProgram, isTypedInTurn, localEvents, userEvents } from './user-message.ts'

const CHAINED = new Set<unknown>(['user', 'assistant', 'attachment', 'system'])

/** Turns one file's lines into events, in file order. It does no I/O. */
export class TranscriptReader {
  readonly #calls = new Calls()
  readonly #usage = new UsageCounter()
  readonly #title: Title
  #compaction?: { kept?: number }
  #hasFolder = false
  #isStopped = false
  #lines = 0

  /** `parent` is the call that a subagent's own file belongs to. `seen` holds the uuids of the lines read so far. */
  constructor(
    private readonly parent?: string,
    private readonly seen = new QuickLRU<string, true>({ maxSize: 100_000 }),
    private readonly todos = new TodoList(),
  ) {
    this.#title = new Title(seen)
  }

  /** A reader for a subagent's file, which may repeat this one's lines. */
  under(call: string): TranscriptReader {
    return new TranscriptReader(call, this.seen, this.todos)
  }

  read(line: Line): ImportEvent[] {
    this.#lines++
    if (line.uuid && CHAINED.has(line.type)) {
      if (this.seen.get(line.uuid)) return []
      this.seen.set(line.uuid, true)
    }
    const settings = this.parent === undefined ? this.#settings(line) : []
    const events = this.#eventsOf(line).flatMap((event) => this.todos.follow(event))
    return [...settings, ...events.flatMap((event) => this.#inTurn(event))]
  }

  /** What was held back for the end of the turn. */
  flush(): ImportEvent[] {
    return [...this.#calls.takeEarly(), ...this.#usage.take()]
  }

  #settings(line: Line): ImportEvent[] {
    const title = this.#title.read(line)
    const cwd = this.#hasFolder ? undefined : line.cwd || undefined
    if (cwd) this.#hasFolder = true
    return title || cwd ? [{ type: 'settings', title: title && titleOf(title), cwd }] : []
  }

  /** Returns the event, after the events that close whatever it shows to have ended. */
  #inTurn(event: ImportEvent): ImportEvent[] {
    if (event.type === 'text' || event.type === 'thinking' || event.type === 'tool_call') {
      this.#isStopped = false
      return [...this.#compacted(), event]
    }
    if (event.type === 'turn_end') {
      // One key press can leave two markers.
      if (this.#isStopped) return []
      this.#isStopped = true
      this.#calls.forgetOpen()
      // An earlier import may have stopped just short of the marker, and closed the turn.
      return [...this.flush(), ...this.#compacted(), { type: 'turn_start' }, event]
    }
    if (event.type !== 'user' || event.kind === 'context' || event.kind === 'output') return [event]
    this.#isStopped = false
    // A command can be typed while a tool runs.
    if (event.kind !== 'command') this.#calls.forgetOpen()
    return [...this.flush(), ...this.#compacted(), event]
  }

  #eventsOf(line: Line): ImportEvent[] {
    const parent = this.parent ?? (line.isSidechain ? this.#calls.parentOf(line) : undefined)
    if (line.type === 'assistant' && line.message) return this.#assistant(line, line.message, parent)
    if (line.type === 'user' && line.message) return this.#user(line, line.message.content, parent)
    return parent === undefined ? this.#other(line) : []
  }

  #assistant(line: Line, message: Message, parent: string | undefined): ImportEvent[] {
    const { timestamp, isApiErrorMessage, isAbortedMidStream } = line
    if (isSynthetic(message) || isApiErrorMessage) {
      const text = plainText(message.content)
      return text.trim() ? [{ type: 'notice', reason: isApiErrorMessage ? 'error' : 'info', text, parent }] : []
    }
    this.#usage.count(message)
    return message.content.flatMap((block, index) => {
      const event = assistantEvent(block, message, { parent, timestamp }, `call_${this.#lines}_${index}`)
      if (!event) return unknownBlock(block, parent)
      if (event.type === 'tool_call') return this.#calls.call(event)
      return event.type === 'text' && isAbortedMidStream ? { ...event, cut: true } : event
    })
  }

  #user(line: Line, content: Block[], parent: string | undefined): ImportEvent[] {
    const { timestamp, isMeta } = line
    const results = content.filter((block) => block.type === 'tool_result')
    const blocks = content.filter((block) => block.type !== 'tool_result')
    const text = plainText(blocks)
    const events = results.flatMap((block) =>
      this.#calls.result(resultEvent(block, line.toolUseResult, { parent, timestamp })),
    )
    if (parent !== undefined) {
      const isTask = !isMeta && results.length === 0 && text.trim() !== ''
      return isTask ? [{ type: 'notice', text, parent }] : events
    }
    if (line.isCompactSummary) return this.#compacted(text)
    // Beside a result, a lone image is the tool's, and so is the note that ToolSearch leaves.
    const isFromTool = results.length > 0 && (text === '' || text === 'Tool loaded.')
    const isTyped = !isMeta && !isFromTool && !isFromProgram(line.origin)
    return [...events, ...(isTyped ? userEvents(blocks, timestamp) : contextEvents(contentOf(blocks), timestamp))]
  }

  #other({ type, subtype, attachment, rendered, content, timestamp, compactMetadata }: Line): ImportEvent[] {
    // A message typed during a turn is stored only here.
    if (attachment?.type === 'queued_command') {
      const { prompt } = attachment
      return isTypedInTurn(attachment) ? userEvents(prompt, timestamp) : contextEvents(contentOf(prompt), timestamp)
    }
    if (attachment) return contextEvents(attachmentContent(attachment, rendered), timestamp)
    if (type !== 'system') return []
    if (subtype === 'local_command') return localEvents(content ?? '', timestamp) ?? []
    if (subtype === 'compact_boundary') this.#compaction = { kept: compactMetadata?.preservedMessages?.uuids.length }
    return []
  }

  /** The summary is the line after the boundary. It may be lost, and older versions wrote no boundary. */
  #compacted(summary?: string): ImportEvent[] {
    const compaction = this.#compaction
    this.#compaction = undefined
    return compaction || summary ? [{ type: 'compaction', summary, ...compaction }] : []
  }
}

/** Says that a part of a reply is not shown, unless it is one that only the model can read. */
function unknownBlock({ type, text }: Block, parent: string | undefined): ImportEvent[] {
  if (type === 'redacted_thinking' || type.endsWith('_tool_result')) return []
  return [{ type: 'notice', text: `The reply had a part of the unknown kind "${type}". ${text ?? ''}`.trim(), parent }]
}
