import {
  type Agent,
  type AgentContext,
  type AgentEvent,
  type AgentOptions,
  type Answer,
  type Continuation,
  type Session,
  textOf,
} from '@inkfirst/core'
import { deferred } from '@inkfirst/core/internal'

/** A session that does only what the test makes it do. */
export class PuppetSession implements Session {
  readonly sent: string[] = []
  readonly answers: [key: string, answer: Answer][] = []
  readonly goals: (string | null)[] = []
  readonly steers: [id: string, text: string][] = []
  readonly changes: AgentOptions[] = []
  readonly exit = deferred()
  readonly exited = this.exit.promise
  continuation?: Continuation
  interrupts = 0
  isKilled = false
  onInterrupt = (): Promise<void> => Promise.resolve()
  onKill = (): void => this.exit.resolve()
  #send = ''

  constructor(readonly context: AgentContext) {}

  emit(...events: AgentEvent[]): void {
    for (const event of events) this.context.sink.emit(event)
  }

  accept(): void {
    this.emit({ type: 'turn_start' }, { type: 'accepted', send: this.#send })
  }

  /** A whole turn that says this. */
  reply(text: string): void {
    this.accept()
    this.emit(
      { type: 'delta', text },
      { type: 'text', text },
      { type: 'turn_end', outcome: 'done', resume: `after ${text}` },
    )
  }

  send(id: string, content: Parameters<Session['send']>[1]): void {
    this.#send = id
    this.sent.push(textOf(content))
  }

  continue(continuation: Continuation): void {
    this.continuation = continuation
  }

  answer(key: string, answer: Answer): void {
    this.answers.push([key, answer])
  }

  steer(id: string, content: Parameters<Session['send']>[1]): void {
    this.steers.push([id, textOf(content)])
  }

  change(options: AgentOptions): void | Promise<void> {
    this.changes.push(options)
  }

  setGoal(goal: string | null): void {
    this.goals.push(goal)
  }

  interrupt(): Promise<void> {
    this.interrupts++
    return this.onInterrupt()
  }

  kill(): void {
    this.isKilled = true
    this.onKill()
  }
}

export class Puppet implements Agent {
  readonly label = 'Puppet'
  readonly goals = true
  readonly sessions: PuppetSession[] = []

  get session(): PuppetSession {
    return this.sessions.at(-1)!
  }

  /** Every message that any of its sessions was given. */
  get sent(): string[] {
    return this.sessions.flatMap((session) => session.sent)
  }

  start(context: AgentContext): Session {
    this.sessions.push(new PuppetSession(context))
    return this.session
  }
}
