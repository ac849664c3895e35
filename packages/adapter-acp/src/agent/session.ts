import { agentOptions, emitAll, rejectedSend, type Translated, waitAtMost } from '@inkfirst/adapter-kit'
import {
  type AgentContext,
  type AgentEventOf,
  type AgentOptions,
  type Answer,
  type Content,
  InkfirstError,
  type Session,
} from '@inkfirst/core'
import type { AcpOptions } from '../options.ts'
import { Connection } from './connection.ts'
import { Conversation } from './conversation.ts'
import { explained } from './failure.ts'
import { handshake, type Peer } from './handshake.ts'
import { Inbox } from './inbox.ts'
import type { Knowledge } from './knowledge.ts'
import type { Launcher } from './launcher.ts'

/** How long a Stop takes to note the program's processes, and then how long the program has to end its turn. */
const NOTE_MS = 100
const CANCEL_MS = 450

export class AcpSession implements Session {
  readonly exited: Promise<void>
  readonly #inbox: Inbox
  readonly #opened: Promise<Conversation>
  #options: AcpOptions
  #connection: Connection
  #peer?: Peer
  /** Resolves when the latest turn has ended. */
  #played = Promise.resolve()
  /** Once the running turn is `begun`, the program may have its message. */
  #turn?: 'waiting' | 'begun'
  #isClosed = false
  #isKilled = false

  constructor(
    private readonly defaults: AcpOptions,
    private readonly launcher: Launcher,
    private readonly knowledge: Knowledge,
    private readonly context: AgentContext,
  ) {
    this.#options = agentOptions(defaults, context.options)
    this.#inbox = new Inbox(launcher, knowledge, context.cwd, (events) => this.#emit(events))
    this.#connection = this.#connect()
    this.#opened = this.#open().catch((error: unknown) => {
      throw explained(error, this.#peer)
    })
    this.exited = this.#run()
  }

  send(id: string, content: Content): void {
    this.#turn = 'waiting'
    this.#played = this.#play(id, content)
  }

  answer(key: string, answer: Answer): void {
    this.#inbox.prompts.answer(key, answer)
  }

  async change(options: AgentOptions): Promise<void> {
    this.#options = agentOptions(this.defaults, options)
    // The program would run a call that is allowed now, whatever its mode has become.
    const entersPlan =
      this.#options.permissionMode === 'plan' && this.#inbox.live?.settings.inForce.permissionMode !== 'plan'
    const applied = this.#opened.then((conversation) => conversation.applyOptions())
    if (entersPlan) this.#inbox.prompts.cancel()
    await applied
  }

  async interrupt(): Promise<void> {
    const inbox = this.#inbox
    inbox.isStopping = true
    if (inbox.live && inbox.onSign) {
      const { id, translator } = inbox.live
      await waitAtMost(NOTE_MS, this.#connection.program.noteChildren())
      translator.calls.isCancelled = true
      this.#connection.cancel(id)
      inbox.prompts.cancel()
      // A program can miss a cancel that comes with its prompt. The kill that follows ends it then.
      await waitAtMost(CANCEL_MS, this.#played)
      this.#emit(translator.end({ isCut: true }))
    }
    this.#endTurn(this.#turn === 'begun' ? { type: 'turn_end', outcome: 'interrupted', spent: true } : rejectedSend())
    this.#isClosed = true
  }

  kill(): void {
    this.#isKilled = this.#isClosed = this.#inbox.isStopping = true
    this.#connection.program.kill()
  }

  #connect(): Connection {
    return new Connection(this.launcher, this.context.cwd, this.#inbox.app, () => this.context.sink.ready())
  }

  async #open(): Promise<Conversation> {
    const { launcher, knowledge, context } = this
    const peer = (this.#peer = await handshake(launcher, this.#connection, () => {
      if (this.#isKilled) throw new InkfirstError('agent_failed', `${launcher.label} was stopped.`)
      return (this.#connection = this.#connect())
    }))
    const conversation = new Conversation({
      peer,
      inbox: this.#inbox,
      knowledge,
      context,
      options: () => this.#options,
      emit: (events) => this.#emit(events),
    })
    await conversation.open(context.resume)
    return conversation
  }

  async #run(): Promise<void> {
    const failure: unknown = await this.#opened.then(
      () => this.#connection.ended,
      (error: unknown) => error,
    )
    await this.#connection.close()
    // The turn's end says more than the exit does.
    if (!this.#isClosed) await this.#played
    this.#isClosed = true
    if (!this.#isKilled) throw failure
  }

  async #play(send: string, content: Content): Promise<void> {
    let isAccepted = false
    const accept = (): void => {
      if (!isAccepted) this.#emit([{ type: 'accepted', send }])
      isAccepted = true
    }
    try {
      const conversation = await this.#opened
      this.#turn = 'begun'
      this.#emit([{ type: 'turn_start' }])
      const { outcome, text } = await conversation.turn(content, accept)
      // After a turn that was cut or failed, programs differ in how much of it they remember.
      const kept = outcome === 'done' ? { resume: conversation.resume } : { spent: true }
      this.#endTurn({ type: 'turn_end', outcome, text, ...kept })
    } catch (error) {
      const text = explained(error, this.#peer).message
      this.#endTurn({ type: 'turn_end', outcome: 'error', text, rejected: this.#turn === 'waiting', spent: true })
    }
  }

  #endTurn(end: AgentEventOf<'turn_end'>): void {
    if (!this.#turn) return
    this.#turn = undefined
    this.#emit([end])
  }

  #emit(events: Translated[]): void {
    // A session that replaces a refused one must not go back to a mode that the program has left.
    for (const event of events) if (event.type === 'changed') this.#options = agentOptions(this.#options, event)
    if (!this.#isClosed) emitAll(this.context.sink, events)
  }
}
