import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk'
import type { Translated } from '@inkfirst/adapter-kit'
import type { AgentEvent } from '@inkfirst/core'
import type { Profile } from '../profiles/profile.ts'
import type { Call } from './call.ts'
import { Calls } from './calls.ts'
import { checklistOf } from './checklist.ts'
import { Speech } from './speech.ts'
import { Meter } from './usage.ts'

/** Turns what a program says during its turns into events. It does no I/O. */
export class Translator {
  readonly calls: Calls
  readonly meter: Meter
  readonly #speech = new Speech()

  /** `costUsd` is what a resumed session has cost so far. */
  constructor(
    private readonly profile: Profile,
    costUsd?: number,
  ) {
    this.calls = new Calls(profile)
    this.meter = new Meter(costUsd)
  }

  translate(update: SessionUpdate): Translated[] {
    const retry = this.profile.retry?.(update)
    if (retry) return [...(retry.startsOver ? this.#speech.retract() : []), { type: 'hint', text: retry.text }]
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        return [...this.calls.journalRunning(), ...this.#speech.add('text', update)]
      case 'agent_thought_chunk':
        return [...this.calls.journalRunning(), ...this.#speech.add('thinking', update)]
      case 'tool_call':
      case 'tool_call_update': {
        const events = this.calls.update(update, update.sessionUpdate === 'tool_call')
        // The output of a call that runs meanwhile must not cut a text in two.
        const begins = events.some(({ type }) => type === 'part' || type === 'tool_call')
        return begins ? [...this.#speech.end(), ...events] : events
      }
      case 'plan':
        return [...this.#speech.end(), { type: 'checklist', entries: checklistOf(update.entries) }]
      case 'usage_update':
        return this.meter.update(update)
      case 'notice': {
        const text = [update.title, update.description].filter(Boolean).join('\n')
        return [{ type: 'notice', reason: update.severity === 'error' ? 'error' : 'info', text }]
      }
      default:
        return []
    }
  }

  /** The call that an approval is for, and the events that come before its prompt. */
  ask(update: ToolCallUpdate): { call: Call; events: AgentEvent[] } {
    const { call, events } = this.calls.ask(update)
    return { call, events: [...this.#speech.end(), ...events] }
  }

  /** Ends what is open when the program has replied to a prompt, or has failed to. */
  end({ isCut }: { isCut: boolean }): AgentEvent[] {
    return [...this.#speech.end({ isCut }), ...this.calls.endTurn()]
  }
}
