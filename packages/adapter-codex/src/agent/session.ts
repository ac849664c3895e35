import {
  type AgentContext,
  type Answer,
  type Content,
  errorInfo,
  InkfirstError,
  type Session,
  textOf,
} from '@inkfirst/core'
import { deferred } from '@inkfirst/core/internal'
import { z } from 'zod'
import { CodexTranslator, type Translated } from '../translator/index.ts'
import { Connection, type Incoming, type Launch } from './connection.ts'
import { isCompact, turnInput } from './input.ts'
import { type Opened, openThread, type ThreadOptions } from './open-thread.ts'
import { Patches } from './patches.ts'
import { modeInForce, type Permissions } from './permission-mode.ts'
import { Prompts } from './prompts.ts'

const Started = z.object({ turn: z.object({ id: z.string() }) })

export class CodexSession implements Session {
  readonly exited: Promise<void>
  readonly #translator = new CodexTranslator()
  readonly #connection: Connection
  readonly #patches: Patches
  readonly #prompts: Prompts
  #opened?: Opened
  /** What the host asked for while the thread was being opened. */
  readonly #held: ((opened: Opened) => void)[] = []
  #progress = deferred()
  /** Once it is over, nothing more is emitted. */
  #isOver = false
  #isKilled = false

  constructor(
    private readonly options: Launch & ThreadOptions & Permissions,
    private readonly context: AgentContext,
  ) {
    this.#connection = new Connection(options, context.cwd, (message) => this.#receive(message))
    this.#patches = new Patches(context.cwd)
    this.#prompts = new Prompts(this.#connection, this.#translator, this.#patches, context.cwd)
    this.exited = this.#live()
  }

  send(id: string, content: Content): void {
    const isCompaction = isCompact(textOf(content))
    this.#translator.expect(id, isCompaction)
    this.#whenOpen((opened) => {
      const sending = isCompaction ? this.#request('thread/compact/start') : this.#startTurn(id, content, opened)
      sending.catch((error: unknown) => this.#refuse(error))
    })
  }

  answer(key: string, answer: Answer): void {
    this.#emit(this.#prompts.answer(key, answer))
  }

  setGoal(objective: string | null): void {
    const { goal } = this.#translator
    if (objective === null && !goal.isSet) return
    goal.expect(objective)
    const refuse = (why: string): void => this.#emit(objective === null ? [] : goal.refused(objective, why))
    this.#whenOpen(() => {
      if (this.options.collaboration) return refuse('Codex does not work on goals in plan mode.')
      const changing =
        objective === null
          ? this.#request('thread/goal/clear', { origin: 'user' })
          : this.#request('thread/goal/set', { origin: 'user', objective, status: 'active' })
      changing.catch((error: unknown) => refuse(errorInfo(error).message))
    })
  }

  async interrupt(): Promise<void> {
    if (!this.#opened) this.#emit(this.#translator.refused({ outcome: 'interrupted' }))
    else {
      // An interrupt alone leaves the goal active.
      this.setGoal(null)
      await this.#connection.program.noteChildren()
      await this.#interruptTurns()
    }
    this.#end()
  }

  kill(): void {
    this.#isKilled = true
    this.#end()
    this.#connection.program.kill()
  }

  async #live(): Promise<void> {
    const { ended, program } = this.#connection
    const failure = await Promise.race([
      ended,
      this.#open().then(
        () => ended,
        (cause: unknown) =>
          new InkfirstError('agent_failed', `Codex could not start. ${errorInfo(cause).message}`, { cause }),
      ),
    ])
    program.kill()
    await ended
    if (!this.#opened) this.#refuse(failure)
    this.#end()
    if (!this.#isKilled) throw failure
  }

  async #open(): Promise<void> {
    await this.#connection.initialize()
    const { opened, missing: items } = await openThread(this.#connection, this.options, this.context)
    const { thread, model, sandbox } = opened
    // Deleting the chat erases only the threads that its journal names, so the name goes there before any text is sent.
    this.#emit(this.#translator.open(thread.id, model))
    if (items.length && !this.#isOver) await this.#request('thread/inject_items', { threadId: thread.id, items })
    if (this.#isOver) return
    this.#opened = opened
    this.#prompts.hasSandbox = sandbox?.type !== 'dangerFullAccess'
    this.#emit([{ type: 'in_force', model, permissionMode: modeInForce(opened, this.options.collaboration) }])
    for (const act of this.#held.splice(0)) act(opened)
  }

  #whenOpen(act: (opened: Opened) => void): void {
    if (this.#opened) act(this.#opened)
    else this.#held.push(act)
  }

  async #startTurn(id: string, content: Content, { model, reasoningEffort }: Opened): Promise<void> {
    const mode = this.options.collaboration
    const collaborationMode = mode && { mode, settings: { model, reasoning_effort: reasoningEffort } }
    const input = turnInput(content)
    const reply = await this.#request('turn/start', { clientUserMessageId: id, input, collaborationMode })
    const turn = Started.safeParse(reply).data?.turn
    if (turn) this.#emit(this.#translator.placed(id, turn.id))
  }

  #refuse(error: unknown): void {
    this.#emit(this.#translator.refused({ outcome: 'error', text: errorInfo(error).message }))
  }

  /** Codex refuses to interrupt a turn that has not started yet, so each is interrupted as it appears. */
  async #interruptTurns(): Promise<void> {
    const asked = new Set<string>()
    while (this.#translator.isBusy && !this.#isOver) {
      for (const turn of this.#translator.runningTurns.filter(({ turnId }) => !asked.has(turnId))) {
        asked.add(turn.turnId)
        this.#request('turn/interrupt', turn).catch(() => asked.delete(turn.turnId))
      }
      await this.#progress.promise
    }
  }

  #request(method: string, params?: object): Promise<unknown> {
    return this.#connection.request(method, { threadId: this.#opened?.thread.id, ...params })
  }

  async #receive(incoming: Incoming): Promise<void> {
    for (const message of this.#patches.receive(incoming)) {
      this.#emit([...this.#prompts.receive(message), ...this.#translator.translate(message)])
    }
    if (!this.#isOver) await this.context.sink.ready()
  }

  #emit(events: Translated[]): void {
    const { sink } = this.context
    for (const event of events) {
      if (this.#isOver) break
      if (event.type === 'hint') sink.hint({ text: event.text })
      else sink.emit(event.type === 'tool_result' ? this.#patches.finish(event) : event)
    }
    this.#progress.resolve()
    this.#progress = deferred()
  }

  #end(): void {
    this.#isOver = true
    this.#progress.resolve()
  }
}
