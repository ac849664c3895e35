import { Progress, type Translated } from '@inkfirst/adapter-kit'
import { type AgentContext, type AgentEvent, type AgentEventOf, textOf } from '@inkfirst/core'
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
  isStopped = false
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
      // After a Stop the host ends the tasks, once their processes are dead.
      else if (event.type === 'task' && !event.running && this.isStopped) continue
      else if ('parent' in event && event.parent !== undefined) this.write(event)
      else for (const whole of this.rollout?.view.complete(event) ?? [event]) this.#emitOwn(whole)
    }
    this.progress.notify()
  }

  /** Emits an event as it is. */
  write(event: AgentEvent): void {
    if (!this.isClosed) this.sink.emit(event)
  }

  stop(): void {
    this.isStopped = this.unfinished.isInterrupted = true
    this.progress.notify()
  }

  close(): void {
    this.isClosed = true
    this.progress.notify()
  }

  #emitOwn(event: AgentEvent): void {
    if (event.type === 'turn_end') this.onTurnEnd(event)
    else if (this.isStopped || !isAbortNote(event)) for (const each of this.unfinished.follow(event)) this.write(each)
  }
}

/** Codex tells the model that the user interrupted it, which is not so when a turn only moves to another thread. */
function isAbortNote(event: AgentEvent): boolean {
  return event.type === 'context' && textOf(event.content).startsWith('<turn_aborted>')
}
