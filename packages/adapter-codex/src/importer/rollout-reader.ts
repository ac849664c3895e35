import { compiled, maybeText } from '@inkfirst/adapter-kit'
import { titleOf } from '@inkfirst/adapter-kit/files'
import { type Fields, type ImportEvent, textOf } from '@inkfirst/core'
import { z } from 'zod'
import { CHECKLIST_TAKEN, CHECKLIST_TOOL, checklistOf } from '../checklist.ts'
import { contentOf } from '../parts.ts'
import { callData, providerName, reasoningData, textData, ToolsFound, withData } from '../provider-data.ts'
import { Replies } from '../replies.ts'
import { compactionOf } from './compaction.ts'
import { diffOf, type Event, eventOf, spawnedBy } from './events.ts'
import type { Line } from './line.ts'
import { callOf, ownResultOf, resultOf, spawnedIn, ToolItem } from './tools.ts'
import { agentMessageEvent, folderIn, Message, userEvents } from './user-message.ts'

/** A call started a subagent, whose rollout belongs here. */
export interface Spawn {
  type: 'spawn'
  call: string
  thread: string
}

const Surroundings = z.object({ cwd: maybeText, model: maybeText, model_provider: maybeText })

/** Turns one thread's lines into events, in file order. It does no I/O. */
export class RolloutReader {
  /** The turn's calls that have no output yet. */
  readonly #calls = new Map<string, { name: string; diff: string; checklist?: ImportEvent }>()
  readonly #replies = new Replies('imported')
  #provider = providerName()
  #window?: number
  #count = 0
  #tokens = 0
  #cwd?: string
  #model?: string
  #goal?: string
  #error?: string

  /** `parent` is the call that started this thread, if it is a subagent's. */
  constructor(readonly parent?: string) {}

  read(line: Line): (ImportEvent | Spawn)[] {
    const events = this.#read(line)
    return this.parent ? events : events.map((event) => (event.type === 'spawn' ? event : this.#replies.number(event)))
  }

  #read({ type, payload, timestamp }: Line): (ImportEvent | Spawn)[] {
    if (type === 'response_item') return this.#item(payload, timestamp)
    if (type === 'event_msg') return this.#event(eventOf(payload) ?? {})
    if (type === 'compacted') return this.#ofChat(compactionOf(payload, this.#provider, this.#window))
    if (type !== 'session_meta' && type !== 'turn_context') return []
    const { cwd, model, model_provider: modelProvider } = Surroundings.parse(payload)
    if (modelProvider) this.#provider = providerName(modelProvider)
    this.#model = model ?? this.#model
    return this.#folder(cwd)
  }

  #item(payload: Fields, timestamp: string | undefined): (ImportEvent | Spawn)[] {
    const type = maybeText.parse(payload.type) ?? ''
    if (type.endsWith('_call')) return this.#call(payload, timestamp)
    if (type.endsWith('_output')) return this.#output(payload, timestamp)

    const message = compiled(Message).parse(payload)
    const { role, phase, content, summary } = message
    const from = { parent: this.parent, model: this.#model, timestamp }
    const text = content.flatMap((part) => part.text ?? []).join('')
    if (type === 'reasoning') {
      const thought = { type: 'thinking', ...from, text: textOf(contentOf(summary)) || text } as const
      return [this.#withData(thought, reasoningData(payload))]
    }
    if (type === 'agent_message') return this.parent ? this.#notice(text) : [agentMessageEvent(payload, this.#provider)]
    if (type !== 'message') return []
    if (role === 'assistant') return [this.#withData({ type: 'text', ...from, text }, textData(phase))]
    if (role !== 'user') return []
    const events = userEvents(message, timestamp)
    if (this.parent === undefined) return [...(this.#cwd ? [] : this.#folder(folderIn(content))), ...events]
    return events.flatMap((event) => (event.type === 'user' && !event.kind ? this.#notice(textOf(event.content)) : []))
  }

  #call(payload: Fields, timestamp: string | undefined): ImportEvent[] {
    const item = compiled(ToolItem).parse(payload)
    const from = { key: item.call_id ?? item.id ?? `call_${++this.#count}`, parent: this.parent, timestamp }
    const made = { type: 'tool_call', ...from, ...callOf(item), model: this.#model } as const
    const checklist = made.name === CHECKLIST_TOOL && !this.parent ? checklistOf(made.input.plan) : undefined
    const details = checklist && { isChecklist: true }
    const call = this.#withData({ ...made, details }, callData(payload, made.input))
    const result = ownResultOf(item)
    if (result) return [call, { type: 'tool_result', ...from, ...result }]
    this.#calls.set(call.key, { name: call.name, diff: '', checklist })
    return [call]
  }

  #output(payload: Fields, timestamp: string | undefined): (ImportEvent | Spawn)[] {
    const item = compiled(ToolItem).parse(payload)
    const key = item.call_id
    // With no call, it is something that the program tells the model.
    if (key === undefined) return []
    const { name, diff, checklist } = this.#calls.get(key) ?? {}
    this.#calls.delete(key)
    const result = resultOf(item)
    const thread = name === 'spawn_agent' ? spawnedIn(result.content) : undefined
    return [
      ...(thread ? [{ type: 'spawn' as const, call: key, thread }] : []),
      this.#withData(
        { type: 'tool_result', key, parent: this.parent, timestamp, ...result, diff: diff || undefined },
        item.type === 'tool_search_output' ? ToolsFound.safeParse(payload).data : undefined,
      ),
      ...(checklist && textOf(result.content) === CHECKLIST_TAKEN ? [checklist] : []),
    ]
  }

  #event(event: Event): (ImportEvent | Spawn)[] {
    this.#window = event.model_context_window ?? this.#window
    switch (event.type) {
      case 'token_count':
        return this.#usage(event)
      case 'error':
        return this.#failure(event.message)
      case 'task_complete':
      case 'turn_complete':
        return [...this.#failure(event.error?.message), ...this.#endTurn({ outcome: event.error ? 'error' : 'done' })]
      case 'turn_aborted':
        return this.#endTurn(
          event.reason === 'interrupted'
            ? { outcome: 'stopped', text: 'Interrupted by the user.' }
            : { outcome: 'interrupted' },
        )
      case 'thread_name_updated':
        return event.thread_name ? this.#ofChat({ type: 'settings', title: titleOf(event.thread_name) }) : []
      case 'thread_goal_updated':
        if (!event.goal || event.goal.objective === this.#goal) return []
        this.#goal = event.goal.objective
        return this.#notice(`Goal: ${this.#goal}`)
      case 'thread_rolled_back':
        return this.#notice(`Codex took back the last ${event.num_turns === 1 ? 'turn' : `${event.num_turns} turns`}.`)
      case 'entered_review_mode':
      case 'EnteredReviewMode':
        return this.#notice(`Review: ${event.user_facing_hint ?? 'started'}`)
      default:
        return this.#aboutCall(event)
    }
  }

  #aboutCall(event: Event): Spawn[] {
    const thread = spawnedBy(event)
    if (!thread && !event.changes) return []
    const id = event.call_id ?? event.event_id ?? event.id ?? ''
    // In code mode the event is of a call inside the script that is running.
    const key = this.#calls.has(id) ? id : ([...this.#calls.keys()].at(-1) ?? id)
    const call = this.#calls.get(key)
    if (call) call.diff += diffOf(event)
    return thread ? [{ type: 'spawn', call: key, thread }] : []
  }

  /** A count is repeated with each report on the rate limits. It is new only if the total changed. */
  #usage({ info }: Event): ImportEvent[] {
    if (!info || info.total_token_usage.total_tokens === this.#tokens) return []
    this.#tokens = info.total_token_usage.total_tokens
    const {
      input_tokens,
      output_tokens,
      cached_input_tokens: read,
      cache_write_input_tokens: written,
    } = info.last_token_usage
    const counts = { inputTokens: input_tokens - read - written, outputTokens: output_tokens }
    return [{ type: 'usage', model: this.#model, ...counts, cacheReadTokens: read, cacheWriteTokens: written }]
  }

  /** Some versions tell an error by itself, and again with the turn's end. */
  #failure(text: string | undefined): ImportEvent[] {
    if (!text || text === this.#error) return []
    this.#error = text
    return [{ type: 'notice', reason: 'error', text, parent: this.parent }]
  }

  #endTurn(end: Omit<ImportEvent & { type: 'turn_end' }, 'type'>): ImportEvent[] {
    this.#calls.clear()
    this.#error = undefined
    return this.#ofChat({ type: 'turn_end', ...end })
  }

  #folder(cwd: string | undefined): ImportEvent[] {
    if (!cwd || cwd === this.#cwd) return []
    this.#cwd = cwd
    return this.#ofChat({ type: 'settings', cwd })
  }

  #notice(text: string): ImportEvent[] {
    return text.trim() ? [{ type: 'notice', text, parent: this.parent }] : []
  }

  /** No model is sent a subagent's items again. */
  #withData<E extends ImportEvent>(event: E, data: Fields | undefined): E {
    return this.parent === undefined ? withData(event, this.#provider, data) : event
  }

  /** A subagent's turns and settings are not the chat's. */
  #ofChat(event: ImportEvent): ImportEvent[] {
    return this.parent === undefined ? [event] : []
  }
}
