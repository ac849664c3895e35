import type { AgentEvent, Hint } from '@inkfirst/core'
import { assistantEvent, isSynthetic, plainText, resultEvent } from '../blocks.ts'
import { type MessageOf, SdkMessage } from './messages.ts'
import { outcomeOf, usageEvents } from './result.ts'
import { Stream } from './stream.ts'
import { Tasks } from './tasks.ts'

export type Translated = AgentEvent | ({ type: 'hint' } & Hint)

/** Turns the messages of one Claude Agent SDK session into agent events. It does no I/O and never throws. */
export class ClaudeTranslator {
  readonly #stream = new Stream()
  readonly #tasks = new Tasks()
  #send?: { id: string; uuid: string; accepted: boolean }
  #inTurn = false
  #session?: string
  /** The last message that Claude's own transcript should hold. A resume checks for it. */
  #lastMessage?: string
  #compaction?: { kept?: number }
  #apiError?: string
  #wasReset = false

  /** Whether a turn runs, or a send waits for one. */
  get isBusy(): boolean {
    return this.#inTurn || this.#send !== undefined
  }

  /** Whether Claude has yet to take the last send. Until it has, an interrupt is lost. */
  get awaitsAcceptance(): boolean {
    return this.#send?.accepted === false
  }

  /** Whether a task's end is held back for a turn that should follow. Call `flush` if none does. */
  get holdsBack(): boolean {
    return this.#tasks.hasEnded
  }

  /** Call it before giving Claude a message with this `uuid`. */
  expect(id: string, uuid: string): void {
    this.#send = { id, uuid, accepted: false }
  }

  flush(): Translated[] {
    return this.#tasks.takeEnded()
  }

  translate(raw: unknown): Translated[] {
    const message = SdkMessage.safeParse(raw).data
    switch (message?.type) {
      case 'stream_event':
        return message.parent_tool_use_id ? [] : this.#stream.translate(message.event)
      case 'assistant':
        return [...this.#compacted(), ...this.#assistant(message)]
      case 'user':
        return this.#user(message)
      case 'command_lifecycle':
        return message.state === 'queued' || message.state === 'started' ? this.#accept(message.command_uuid) : []
      case 'system':
        return this.#system(message)
      case 'result':
        return [...this.#compacted(), ...usageEvents(message), ...this.#result(message)]
      case 'conversation_reset':
        this.#wasReset = true
        return [{ type: 'notice', text: 'Claude Code has forgotten the conversation so far.' }]
      default:
        return []
    }
  }

  #begin(): Translated[] {
    if (this.#inTurn) return []
    this.#inTurn = true
    return [{ type: 'turn_start' }, ...this.flush()]
  }

  #accept(uuid: string | undefined): Translated[] {
    const send = this.#send
    if (!send || send.accepted || send.uuid !== uuid) return []
    send.accepted = true
    return [...this.#begin(), { type: 'accepted', send: send.id }]
  }

  #assistant({ message, parent_tool_use_id: parent, uuid, aborted, error }: MessageOf<'assistant'>): Translated[] {
    if (!parent) this.#lastMessage = uuid
    if (isSynthetic(message)) {
      // The turn's result repeats an error's text.
      if (error && !parent) this.#apiError = error
      else return [{ type: 'notice', parent, reason: error ? 'error' : 'output', text: plainText(message.content) }]
      return []
    }
    const retractions = parent ? [] : this.#stream.begin(message.id)
    const events = message.content.flatMap((block, index) => {
      const key = parent ? `${uuid}.${index}` : this.#stream.finish(block.type)
      const event = assistantEvent(block, message, { parent }, key)
      return event?.type === 'text' ? { ...event, cut: aborted } : (event ?? [])
    })
    return [...retractions, ...events]
  }

  #user({ message, parent_tool_use_id: parent, uuid, isReplay, tool_use_result }: MessageOf<'user'>): Translated[] {
    if (isReplay) return this.#accept(uuid)
    const results = message.content.filter((block) => block.type === 'tool_result')
    if (results.length === 0) return parent ? [] : this.#compacted(plainText(message.content))
    if (!parent) this.#lastMessage = uuid
    return results.map((block) => resultEvent(block, tool_use_result, { parent }))
  }

  /** The summary comes as the user message after the boundary. */
  #compacted(summary?: string): Translated[] {
    const compaction = this.#compaction
    this.#compaction = undefined
    return compaction ? [{ type: 'compaction', summary, ...compaction }] : []
  }

  #system(message: MessageOf<'system'>): Translated[] {
    switch (message.subtype) {
      case 'init': {
        const id = message.session_id
        const isNew = id !== undefined && id !== this.#session
        this.#session = id
        return [...(isNew ? [{ type: 'session' as const, id }] : []), ...this.#begin()]
      }
      case 'status':
        if (message.compact_error) return [{ type: 'notice', reason: 'error', text: message.compact_error }]
        return message.status === 'compacting' ? [{ type: 'hint', text: 'Compacting the conversation' }] : []
      case 'compact_boundary':
        this.#compaction = { kept: message.compact_metadata?.preserved_messages?.uuids?.length }
        this.#lastMessage = undefined
        return []
      case 'api_retry':
        return [{ type: 'hint', text: `Retrying (${message.attempt} of ${message.max_retries}): ${message.error}` }]
      case 'informational':
      case 'local_command_output':
        return message.content ? [{ type: 'notice', text: message.content }] : []
      default:
        return this.#tasks.translate(message, this.#inTurn)
    }
  }

  #result(result: MessageOf<'result'>): Translated[] {
    const send = this.#send
    const outcome = outcomeOf(result, this.#apiError)
    this.#apiError = undefined
    // A turn that Claude began by itself may end while our send still waits behind it.
    const isOthers =
      (result.origin?.kind ?? 'human') !== 'human' && !result.user_message_uuids?.includes(send?.uuid ?? '')
    if (send && isOthers && outcome.outcome !== 'interrupted') return []

    this.#stream.endTurn()
    this.#send = undefined
    this.#inTurn = false
    // A local command's lines have other uuids in the transcript than here.
    if (result.local_command) this.#lastMessage = undefined
    const resume = this.#session && !this.#wasReset ? [this.#session, this.#lastMessage].join(' ').trim() : undefined
    return [{ type: 'turn_end', ...outcome, rejected: send?.accepted === false && outcome.outcome === 'error', resume }]
  }
}
