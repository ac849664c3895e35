import { Progress, type Translated } from '@inkfirst/adapter-kit'
import type { AgentContext, AgentEvent, AgentEventOf } from '@inkfirst/core'
import type { LiveRollout } from './live-rollout.ts'
import type { Patches } from './patches.ts'
import { Unfinished } from './unfinished.ts'

export type TurnEnd = AgentEventOf<'turn_end'>

/** Passes a session's events to its sink, completed from the rollout and from the patches that were seen. */
export class Outlet {
  readonly unfinished = new Unfinished()
  rollout?: LiveRollout
  /** Once it is closed, nothing more is emitted. */
  isClosed = false
  /** Notified after each message from Codex, and when the outlet closes. */
  readonly progress = new Progress()

  /** A turn's end goes to `onTurnEnd`, since the turn may yet be tried again. */
  constructor(
    private readonly sink: AgentContext['sink'],
    private readonly patches: Patches,
    private readonly onTurnEnd: (end: TurnEnd) => void,
  ) {}

  /** Takes the events of a message from Codex, after those that the rollout has before it. */
  emit(events: Translated[], recorded: AgentEvent[] = []): void {
    for (const event of recorded) this.#emitOwn(event)
    for (const given of events) {
      if (this.isClosed) break
      const event = given.type === 'tool_result' ? this.patches.finish(given) : given
      if (event.type === 'hint') this.sink.hint({ text: event.text })
      // After an interrupt the host ends the tasks, once their processes are dead.
      else if (event.type === 'task' && !event.running && this.unfinished.isInterrupted) continue
      else if ('parent' in event && event.parent !== undefined) this.write(event)
      else for (const whole of this.rollout?.view.complete(event) ?? [event]) this.#emitOwn(whole)
    }
    this.progress.notify()
  }

  /** Emits an event as it is. */
  write(event: AgentEvent): void {
    if (!this.isClosed) this.sink.emit(event)
  }

  close(): void {
    this.isClosed = true
    this.progress.notify()
  }

  #emitOwn(event: AgentEvent): void {
    if (event.type === 'turn_end') this.onTurnEnd(event)
    else for (const each of this.unfinished.follow(event)) this.write(each)
  }
}
