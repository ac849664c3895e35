import type { AgentEvent, AgentEventOf } from '@inkfirst/core'
import type { Item, Turn } from './messages.ts'
import { outcomeOf } from './outcome.ts'
import type { Thread } from './thread.ts'

type TurnEnd = AgentEventOf<'turn_end'>

interface Send {
  id: string
  isCompaction: boolean
  /** The turn that Codex gave it to. */
  turn?: string
  isAccepted?: boolean
  /** A turn that ended before Codex said which turn has the send. */
  ended?: { turn: string; end: TurnEnd }
}

/**
 * Maps the turns of the chat's own thread to the chat's. They differ when Codex starts a turn just as a send is on its
 * way: the send joins that turn or gets the next, and the chat's turn ends only with the one that has it.
 */
export class Turns {
  #send?: Send

  get hasSend(): boolean {
    return this.#send !== undefined
  }

  /** Whether the chat has a message that Codex has not put in its thread yet. */
  get awaitsEcho(): boolean {
    return this.#send !== undefined && !this.#send.isAccepted && !this.#send.isCompaction
  }

  expect(id: string, isCompaction: boolean, isAccepted = false): void {
    this.#send = { id, isCompaction, isAccepted }
  }

  placed(id: string, turn: string): AgentEvent[] {
    const send = this.#send
    if (send?.id !== id) return []
    send.turn ??= turn
    if (!send.ended) return []
    return send.ended.turn === turn ? [this.#end(send.ended.end)] : errorNotice(send.ended.end)
  }

  refused({ outcome, text }: Pick<TurnEnd, 'outcome' | 'text'>, thread?: Thread): AgentEvent[] {
    if (!this.#send) return []
    return [this.#end({ type: 'turn_end', outcome, text }), ...(thread?.turn ? [{ type: 'turn_start' as const }] : [])]
  }

  /** A message counts as accepted when Codex echoes it, and a compaction when its item appears. */
  noteItem(item: Item, turn: string | undefined): AgentEvent[] {
    const send = this.#send
    if (!send || send.isAccepted) return []
    const isEcho = item.type === 'userMessage' && item.clientId === send.id
    if (!(send.isCompaction ? item.type === 'contextCompaction' : isEcho)) return []
    Object.assign(send, { isAccepted: true, turn })
    return [{ type: 'accepted', send: send.id }]
  }

  completed(thread: Thread, turn: Turn, hasGoal: boolean): AgentEvent[] {
    const send = this.#send
    // Codex doesn't say which turn it gives a compaction. Without a goal, there is no other.
    if (send?.isCompaction && !hasGoal) send.turn ??= turn.id
    const isOthers = send !== undefined && send.turn !== turn.id
    const retractions = isOthers ? thread.retract() : []
    const { tasks, isWhole } = thread.endTurn(turn.status === 'interrupted')
    const resume = isWhole ? resumeToken(thread.id, turn.id) : undefined
    const end: TurnEnd = { type: 'turn_end', ...outcomeOf(turn), resume }
    if (!isOthers) return [...tasks, this.#end(end)]
    send.ended = { turn: turn.id, end }
    return [...retractions, ...tasks, ...(send.turn === undefined ? [] : errorNotice(end))]
  }

  /** A turn counts as rejected only if Codex never accepted its message. */
  #end(end: TurnEnd): TurnEnd {
    const send = this.#send
    this.#send = undefined
    if (!send || send.isAccepted) return end
    const unheard = { outcome: 'error', text: 'Codex did not take the message. A hook may have blocked it.' } as const
    return { ...end, ...(end.outcome === 'done' && unheard), rejected: true, resume: undefined }
  }
}

export function resumeToken(threadId: string, turnId: string): string {
  return `${threadId} ${turnId}`
}

export function errorNotice({ outcome, text }: Pick<TurnEnd, 'outcome' | 'text'>, parent?: string): AgentEvent[] {
  return outcome === 'error' && text ? [{ type: 'notice', reason: 'error', text, parent }] : []
}
