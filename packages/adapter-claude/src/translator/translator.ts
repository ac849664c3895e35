import { compiled, limitDepth, type Translated } from '@inkfirst/adapter-kit'
import type { Refusal } from '@inkfirst/core'
import { assistantEvent, isSynthetic, plainText, resultEvent } from '../blocks.ts'
import { Inputs } from './inputs.ts'
import { type MessageOf, SdkMessage } from './messages.ts'
import { Notices } from './notices.ts'
import { outcomeOf, refusalIn, usageEvents } from './result.ts'
import { retryHint } from './retry-hint.ts'
import { Settings } from './settings.ts'
import { Stream } from './stream.ts'
import { Tasks } from './tasks.ts'
import { Withdrawals } from './withdrawals.ts'

/** Turns the messages of one Claude Agent SDK session into agent events. It does no I/O and never throws. */
export class ClaudeTranslator {
  readonly #stream = new Stream()
  readonly #tasks = new Tasks()
  readonly #inputs = new Inputs()
  readonly #settings = new Settings()
  readonly #notices = new Notices()
  readonly #withdrawals = new Withdrawals()
  #refusal?: Refusal
  #inTurn = false
  #session?: string
  /** The last message that Claude's own transcript should hold. A resume checks for it. */
  #lastMessage?: string
  #compaction?: { kept?: number }
  #error?: string
  #isSpent = false

  /** Whether a turn runs, or a send waits for one. */
  get isBusy(): boolean {
    return this.#inTurn || this.#inputs.isPending
  }

  get hasGoal(): boolean {
    return this.#inputs.hasGoal
  }

  /** Whether Claude has yet to queue a message. Until it has, an interrupt is lost. */
  get awaitsQueueing(): boolean {
    return this.#inputs.awaitsQueueing
  }

  /** Whether a task's end is held back for a turn that should follow. Call `flush` if none does. */
  get holdsBack(): boolean {
    return this.#tasks.hasEnded
  }

  /** Why the API refused the turn that just ended, if another history may help. */
  get refusal(): Refusal | undefined {
    return this.#refusal
  }

  /** Call it with a session's id before Claude starts, so that the id is journalled before anything is stored under it. */
  open(id: string): Translated[] {
    const isNew = id !== this.#session
    this.#session = id
    return isNew ? [{ type: 'session', id }] : []
  }

  /** Call it before giving Claude a message with this `uuid`. `send` is the host's id for it, if it has one. */
  expect(uuid: string, { send, text = '' }: { send?: string; text?: string }): void {
    this.#inputs.add(uuid, send, text)
  }

  /** Call it before an interrupt, so that the next result ends the turn whatever still waits. */
  expectInterrupt(): void {
    this.#inputs.isInterrupted = true
  }

  flush(): Translated[] {
    return this.#tasks.takeEnded()
  }

  /** Call it before ending a process whose turn goes on in another. */
  endTasks(): Translated[] {
    return this.#tasks.endAll()
  }

  translate(raw: unknown): Translated[] {
    const message = compiled(SdkMessage).safeParse(limitDepth(raw)).data
    switch (message?.type) {
      case 'stream_event':
        return message.parent_tool_use_id
          ? []
          : [...this.#notices.takeFallback(), ...this.#stream.translate(message.event)]
      case 'assistant':
        return [
          ...this.#withdrawals.withdraw(message.supersedes),
          ...this.#compacted(),
          ...this.#assistant(message),
          ...this.#settings.commandRan(message),
        ]
      case 'user':
        return this.#user(message)
      case 'command_lifecycle':
        return this.#inputs.queued(message.command_uuid) ? this.#begin() : []
      case 'system':
        return [...this.#system(message), ...this.#notices.system(message)]
      case 'auth_status':
        return this.#notices.signIn(message)
      case 'rate_limit_event':
        return this.#notices.usageLimit(message)
      case 'result':
        return [...this.#compacted(), ...usageEvents(message), ...this.#result(message)]
      case 'conversation_reset':
        this.#isSpent = true
        return []
      default:
        return []
    }
  }

  #begin(): Translated[] {
    if (this.#inTurn) return []
    this.#inTurn = true
    return [{ type: 'turn_start' }, ...this.flush()]
  }

  /** A message is in the conversation only after the user's hooks have let it through. */
  #accept(uuids: (string | undefined)[] = []): Translated[] {
    const input = this.#inputs.accept(uuids)
    if (!input) return []
    this.#lastMessage = input.uuid
    return [...this.#begin(), ...(input.send === undefined ? [] : [{ type: 'accepted' as const, send: input.send }])]
  }

  #assistant({ message, parent_tool_use_id: parent, uuid, aborted, error }: MessageOf<'assistant'>): Translated[] {
    if (!parent) this.#lastMessage = uuid
    if (isSynthetic(message)) {
      // The turn's result repeats an error's text.
      if (error && !parent) this.#error = error
      else return [{ type: 'notice', parent, reason: error ? 'error' : 'output', text: plainText(message.content) }]
      return []
    }
    const retractions = parent ? [] : this.#stream.begin(message.id)
    const events = message.content.flatMap((block, index) => {
      const key = parent ? `${uuid}.${index}` : this.#stream.finish(block.type)
      const event = assistantEvent(block, message, { parent }, key)
      return event?.type === 'text' ? { ...event, cut: aborted } : (event ?? [])
    })
    this.#withdrawals.note(uuid, events)
    return [...retractions, ...events]
  }

  #user({ message, parent_tool_use_id: parent, uuid, isReplay, tool_use_result }: MessageOf<'user'>): Translated[] {
    if (isReplay) return this.#accept([uuid])
    const results = message.content.filter((block) => block.type === 'tool_result')
    if (results.length === 0) return parent ? [] : this.#compacted(plainText(message.content))
    if (!parent) this.#lastMessage = uuid
    return results
      .filter((block) => !this.#withdrawals.has(block.tool_use_id))
      .map((block) => resultEvent(block, tool_use_result, { parent }))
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
        const session = message.session_id === undefined ? [] : this.open(message.session_id)
        return [...session, ...this.#settings.started(message), ...this.#begin()]
      }
      case 'session_title_changed':
        this.#settings.titled(message.title)
        return []
      case 'status':
        return [...this.#settings.modeSet(message.permissionMode), ...this.#status(message)]
      case 'compact_boundary':
        this.#compaction = { kept: message.compact_metadata?.preserved_messages?.uuids?.length }
        this.#lastMessage = undefined
        return []
      case 'api_retry':
        return [{ type: 'hint', text: retryHint(message) }]
      case 'model_refusal_fallback':
        return this.#withdrawals.withdraw(message.retracted_message_uuids)
      case 'session_writes_lost':
        this.#isSpent ||= message.lost?.includes('transcript') ?? false
        return []
      case 'informational':
      case 'local_command_output':
        // A hook blocked the message, and the result repeats why.
        if (message.prompt_submit_outcome?.prompt_kept === false) this.#error = 'blocked'
        else if (message.content) return [{ type: 'notice', text: message.content }]
        return []
      default:
        return this.#tasks.translate(message, this.#inTurn)
    }
  }

  #status({ status, compact_error, user_message_uuids }: MessageOf<'system'>): Translated[] {
    if (compact_error) return [{ type: 'notice', reason: 'error', text: compact_error }]
    if (status === 'compacting') return [{ type: 'hint', text: 'Compacting the conversation' }]
    return status === 'requesting' ? this.#accept(user_message_uuids) : []
  }

  #result(result: MessageOf<'result'>): Translated[] {
    const end = outcomeOf(result, this.#error)
    this.#refusal = refusalIn(result, this.#error)
    this.#error = undefined
    const fallback = this.#notices.takeFallback()
    const { isLast, isUntaken, endsGoal } = this.#inputs.settle(result)
    const goalEnd: Translated[] = endsGoal ? [{ type: 'goal_end' }] : []
    // A goal that was not reached lives on in Claude's session.
    this.#isSpent ||= endsGoal && end.outcome !== 'done'
    if (!isLast) return goalEnd

    this.#stream.endTurn()
    this.#withdrawals.endTurn()
    // A session that the API refuses would be refused in every later turn.
    this.#isSpent ||= this.#refusal !== undefined
    this.#inTurn = false
    // A local command's lines have other uuids in the transcript than here.
    if (result.local_command) this.#lastMessage = undefined
    const rejected = isUntaken && end.outcome === 'error'
    const mayLackMessage = isUntaken && end.outcome === 'interrupted'
    const resume = this.#session && !mayLackMessage ? [this.#session, this.#lastMessage].join(' ').trim() : undefined
    return [
      ...(end.outcome === 'done' ? fallback : []),
      ...goalEnd,
      { type: 'turn_end', ...end, rejected, resume, spent: this.#isSpent },
    ]
  }
}
