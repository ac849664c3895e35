import { addUsage, type ImportEvent, titleOf, type Usage } from '@inkfirst/core'
import { Recent } from '@inkfirst/core/node'
import {
  assistantEvent,
  type Block,
  contentOf,
  isSynthetic,
  type Message,
  plainText,
  resultEvent,
  usageOf,
} from '../blocks.ts'
import { type Line, Title } from './line.ts'
import { contextEvents, isFromProgram, localEvents, userEvents } from './user-message.ts'

const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 }
type Result = ImportEvent & { type: 'tool_result' }

/** Turns a transcript's lines into events, in file order. It does no I/O. */
export class TranscriptReader {
  readonly #seen = new Recent<true>(100_000)
  readonly #counted = new Recent<Usage>(1000)
  /** The call that each inline subagent line belongs to, by the line's uuid and by the subagent's id. */
  readonly #parents = new Recent<string>(1000)
  /** The calls with no result yet, each with its `prompt` if it starts a subagent. */
  readonly #calls = new Map<string, unknown>()
  /** Results that came before their call. */
  readonly #early = new Map<string, Result>()
  readonly #title = new Title()
  #usage?: Usage
  #compaction?: { kept?: number }
  #hasFolder = false
  #lines = 0

  /** `parent` is the call that a subagent's own file belongs to. */
  read(line: Line, parent?: string): ImportEvent[] {
    this.#lines++
    const isMessage = line.type === 'user' || line.type === 'assistant'
    if (line.uuid !== undefined && (isMessage || line.type === 'attachment' || line.type === 'system')) {
      if (this.#seen.get(line.uuid)) return []
      this.#seen.set(line.uuid, true)
    }
    const events = parent === undefined ? this.#settings(line) : []
    const subagent = parent ?? (line.isSidechain ? this.#parentOf(line) : undefined)
    for (const event of isMessage ? this.#message(line, subagent) : subagent ? [] : this.#other(line)) {
      const endsTurn =
        event.type === 'turn_end' || (event.type === 'user' && !event.parent && (event.kind ?? 'command') === 'command')
      if (endsTurn) {
        events.push(...this.flush())
        this.#calls.clear()
      } else if (event.type === 'text' || event.type === 'tool_call') events.push(...this.#compacted())
      events.push(event)
    }
    return events
  }

  /** What was held back for the end of the turn. */
  flush(): ImportEvent[] {
    const events = [...this.#early.values(), ...this.#compacted()]
    if (this.#usage) events.push({ type: 'usage', ...this.#usage })
    this.#early.clear()
    this.#usage = undefined
    return events
  }

  #settings(line: Line): ImportEvent[] {
    if (this.#title.note(line)) return [{ type: 'settings', title: titleOf(this.#title.text!) }]
    if (this.#hasFolder || !line.cwd) return []
    this.#hasFolder = true
    return [{ type: 'settings', cwd: line.cwd }]
  }

  #message(line: Line, parent: string | undefined): ImportEvent[] {
    if (!line.message) return []
    if (line.type === 'assistant') return this.#assistant(line, line.message, parent)
    const { timestamp } = line
    const blocks = line.message.content.filter((block) => block.type !== 'tool_result')
    const results = line.message.content.filter((block) => block.type === 'tool_result')
    const events = results.flatMap((block) =>
      this.#result(resultEvent(block, line.toolUseResult, { parent, timestamp })),
    )
    // An image beside a tool's result is the tool's.
    const isTools = results.length > 0 && !blocks.some((block) => block.type === 'text')
    if (parent !== undefined) return [...events, ...(line.isMeta || results.length ? [] : subagentTask(blocks, parent))]
    if (line.isCompactSummary) return this.#compacted(plainText(blocks))
    if (line.isMeta || isTools || isFromProgram(line.origin))
      return [...events, ...contextEvents(contentOf(blocks), timestamp)]
    return [...events, ...userEvents(blocks, timestamp)]
  }

  #assistant({ timestamp, isApiErrorMessage }: Line, message: Message, parent: string | undefined): ImportEvent[] {
    if (isSynthetic(message) || isApiErrorMessage) {
      const text = plainText(message.content)
      return text.trim() ? [{ type: 'notice', reason: isApiErrorMessage ? 'error' : 'info', text, parent }] : []
    }
    this.#count(message)
    return message.content.flatMap((block, index) => {
      const event = assistantEvent(block, message, { parent, timestamp }, `call_${this.#lines}_${index}`)
      if (event?.type !== 'tool_call') return event ?? []
      const early = this.#early.get(event.key)
      if (!early) this.#calls.set(event.key, event.input.prompt)
      this.#early.delete(event.key)
      return early ? [event, early] : event
    })
  }

  #result(result: Result): ImportEvent[] {
    const key = result.key || ([...this.#calls.keys()].at(-1) ?? '')
    if (this.#calls.delete(key) || this.#early.has(key)) return [{ ...result, key }]
    this.#early.set(key, result)
    return []
  }

  /** Each block of a reply repeats its usage, and the last has the final count. */
  #count({ id, usage }: Message): void {
    if (!usage) return
    const now = usageOf(usage)
    const before = (id !== undefined && this.#counted.get(id)) || NO_USAGE
    const gained = Object.entries(now).map(([name, tokens]) => [name, tokens - (before[name as keyof Usage] ?? 0)])
    if (id !== undefined) this.#counted.set(id, now)
    const { costUsd: _unknown, ...total } = addUsage(this.#usage ?? NO_USAGE, Object.fromEntries(gained) as Usage)
    this.#usage = total
  }

  #other({ type, subtype, attachment, content, timestamp, compactMetadata }: Line): ImportEvent[] {
    // A message typed during a turn is stored only here.
    if (attachment?.type === 'queued_command' && attachment.commandMode === 'prompt') {
      const isTyped = !attachment.isMeta && !isFromProgram(attachment.origin)
      return isTyped ? userEvents(attachment.prompt, timestamp) : contextEvents(contentOf(attachment.prompt), timestamp)
    }
    if (type !== 'system') return []
    if (subtype === 'local_command') return localEvents(content ?? '', timestamp) ?? []
    if (subtype === 'compact_boundary') this.#compaction = { kept: compactMetadata?.preservedMessages?.uuids.length }
    return []
  }

  /** The summary is the line after the boundary, and older versions wrote no boundary. */
  #compacted(summary?: string): ImportEvent[] {
    const compaction = this.#compaction
    this.#compaction = undefined
    return compaction || summary ? [{ type: 'compaction', summary, ...compaction }] : []
  }

  /** An inline subagent's first line repeats its call's prompt, and each later one names the line before it. */
  #parentOf({ uuid, parentUuid, agentId, message }: Line): string {
    const starters = [...this.#calls].filter(([, prompt]) => typeof prompt === 'string')
    const words = plainText(message?.content ?? [])
    const parent =
      this.#parents.get(parentUuid ?? '') ??
      this.#parents.get(agentId ?? '') ??
      (starters.find(([, prompt]) => prompt === words) ?? starters.at(-1))?.[0] ??
      `agent-${agentId ?? ''}`
    for (const name of [uuid, agentId]) if (name) this.#parents.set(name, parent)
    return parent
  }
}

function subagentTask(blocks: Block[], parent: string): ImportEvent[] {
  const text = plainText(blocks)
  return text.trim() ? [{ type: 'notice', text, parent }] : []
}
