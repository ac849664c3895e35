import { HeldInput, nextRetry, refusalHint, rejectedSend } from '@inkfirst/adapter-kit'
import {
  type AgentContext,
  type Answer,
  type Content,
  errorInfo,
  type HistoryMessage,
  type HistoryOptions,
  InkfirstError,
  type ModelLimits,
  type Refusal,
  type Session,
  textOf,
} from '@inkfirst/core'
import { z } from 'zod'
import { providerName } from '../provider-data.ts'
import { CodexTranslator } from '../translator/index.ts'
import { refusalIn } from '../translator/outcome.ts'
import { Connection, type Incoming, type Launch } from './connection.ts'
import { historyItems } from './history-items.ts'
import { isCompact, turnInput } from './input.ts'
import { Interruption } from './interruption.ts'
import { limitsOf, type Model } from './limits.ts'
import { LiveRollout } from './live-rollout.ts'
import {
  type Opened,
  readConfig,
  resumeThread,
  startThread,
  type ThreadOptions,
  threadSettings,
} from './open-thread.ts'
import { Outlet, type TurnEnd } from './outlet.ts'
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
  readonly #outlet: Outlet
  #settings: object = {}
  #fit: HistoryOptions & { limits: ModelLimits } = { limits: {} }
  #opened?: Opened
  /** The message of the running turn, if it has one. */
  #send?: { id: string; content: Content }
  #objective: string | null = null
  #retries = 0
  /** The history that the turn was last tried again with. */
  #retried?: HistoryMessage[]
  #interruption?: Interruption
  /** What the host asked for while the thread was being opened. */
  readonly #input = new HeldInput<(opened: Opened) => void>()
  #isKilled = false

  constructor(
    private readonly options: Launch & ThreadOptions & Permissions,
    private readonly context: AgentContext,
    private readonly models: Promise<Model[]>,
  ) {
    this.#connection = new Connection(options, context.cwd, (message) => this.#receive(message))
    this.#patches = new Patches(context.cwd)
    this.#outlet = new Outlet(context.sink, this.#patches, (end) => this.#endTurn(end))
    this.#prompts = new Prompts(this.#connection, this.#translator, this.#patches, context.cwd)
    this.exited = this.#run()
  }

  send(id: string, content: Content): void {
    const isCompaction = isCompact(textOf(content))
    this.#send = { id, content }
    this.#translator.expect(id, isCompaction)
    this.#input.give((opened) => {
      const sending = isCompaction ? this.#request('thread/compact/start') : this.#sendMessage(id, content, opened)
      sending.catch((error: unknown) => this.#rejectSend(error))
    })
  }

  answer(key: string, answer: Answer): void {
    this.#outlet.emit(this.#prompts.answer(key, answer))
  }

  setGoal(objective: string | null): void {
    const { goal } = this.#translator
    this.#objective = objective
    if (objective === null && !goal.isSet) return
    goal.expect(objective)
    const refuse = (why: string): void => this.#outlet.emit(objective === null ? [] : goal.refused(objective, why))
    this.#input.give(() => {
      if (this.options.collaboration) return refuse('Codex does not work on goals in plan mode.')
      const changing =
        objective === null
          ? this.#request('thread/goal/clear', { origin: 'user' })
          : this.#request('thread/goal/set', { origin: 'user', objective, status: 'active' })
      changing.catch((error: unknown) => refuse(errorInfo(error).message))
    })
  }

  async interrupt(): Promise<void> {
    if (!this.#opened) this.#rejectSend()
    else {
      const { id } = this.#opened.thread
      // An interrupt alone leaves the goal active.
      this.setGoal(null)
      this.#interruption = new Interruption(id, this.#connection, this.#translator, this.#outlet)
      await this.#interruption.run()
    }
    this.#outlet.close()
  }

  kill(): void {
    this.#isKilled = true
    this.#outlet.close()
    this.#connection.program.kill()
  }

  async #run(): Promise<void> {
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
    if (!this.#opened) this.#rejectSend(failure)
    this.#outlet.close()
    if (!this.#isKilled) throw failure
  }

  async #open(): Promise<void> {
    const { cwd, resume } = this.context
    const connection = this.#connection
    await connection.initialize()
    const config = await readConfig(connection, cwd)
    this.#settings = threadSettings(this.options, config)
    const resumed = resume && (await resumeThread(connection, resume, this.#settings).catch(() => undefined))
    const opened = resumed || (await startThread(connection, this.#settings))
    const { model, sandbox } = opened
    const provider = providerName(opened.modelProvider)
    this.#fit = { provider, model, limits: limitsOf(model, await this.models, config) }
    this.#outlet.rollout = new LiveRollout(provider, this.#fit.limits.window)
    this.#prompts.hasSandbox = sandbox?.type !== 'dangerFullAccess'
    await this.#adopt(opened, resumed ? undefined : this.#fit)
  }

  /** Makes this the chat's thread. A new one is first given the `history` that these options ask for. */
  async #adopt(opened: Opened, history: HistoryOptions | undefined): Promise<void> {
    const { thread, model } = opened
    // Deleting the chat erases only the threads that its journal names, so the name goes there before any text is sent.
    const events = this.#translator.open(thread.id, model)
    // Codex repeats its warnings about the settings at each start, and the chat has had them for this thread.
    this.#outlet.emit(
      history ? events : events.map((event) => (event.type === 'notice' ? { ...event, type: 'hint' } : event)),
    )
    const messages = history && !this.#outlet.isClosed ? await this.context.history(history) : []
    if (history?.refusal) this.#retried = messages
    const items = historyItems(messages)
    if (items.length && !this.#outlet.isClosed)
      await this.#request('thread/inject_items', { threadId: thread.id, items })
    if (this.#outlet.isClosed) return
    this.#outlet.rollout?.follow(thread)
    this.#opened = opened
    this.#outlet.emit([{ type: 'in_force', model, permissionMode: modeInForce(opened, this.options.collaboration) }])
    this.#input.release((act) => act(opened))
  }

  /** The model refused the thread, so the turn goes on in a new one, which is given a shorter or plainer history. */
  async #retry(refusal: Refusal, { rejected }: TurnEnd): Promise<void> {
    const send = this.#send
    const objective = this.#translator.goal.isSet ? this.#objective : null
    this.setGoal(null)
    this.#opened = undefined
    this.#input.hold()
    // Once Codex has taken a message, the history holds it with all that the turn has done, so nothing runs twice.
    const withTurn = !send || (!rejected && !isCompact(textOf(send.content)))
    if (withTurn) {
      const id = send?.id ?? 'retry'
      this.#translator.expectRetry(id)
      this.#input.give(
        (opened) => void this.#startTurn(id, [], opened).catch((error: unknown) => this.#rejectSend(error)),
      )
    } else this.send(send.id, send.content)
    if (objective !== null) this.setGoal(objective)
    this.#outlet.emit([{ type: 'hint', text: refusalHint(refusal) }])
    await this.#adopt(await startThread(this.#connection, this.#settings), { ...this.#fit, withTurn, refusal })
  }

  async #sendMessage(id: string, content: Content, opened: Opened): Promise<void> {
    const { input, notice } = turnInput(content, this.#fit.limits)
    if (notice && this.#retries === 0) this.#outlet.emit([{ type: 'notice', text: notice }])
    await this.#startTurn(id, input, opened)
  }

  async #startTurn(id: string, input: object[], { model, reasoningEffort }: Opened): Promise<void> {
    const mode = this.options.collaboration
    const collaborationMode = mode && { mode, settings: { model, reasoning_effort: reasoningEffort } }
    const reply = await this.#request('turn/start', { clientUserMessageId: id, input, collaborationMode })
    const turn = Started.safeParse(reply).data?.turn
    if (turn) this.#outlet.emit(this.#translator.placed(id, turn.id))
  }

  #rejectSend(error?: unknown): void {
    this.#outlet.emit(this.#translator.refused(rejectedSend(error)))
  }

  #request(method: string, params?: object): Promise<unknown> {
    return this.#connection.request(method, { threadId: this.#opened?.thread.id, ...params })
  }

  async #receive(incoming: Incoming): Promise<void> {
    for (const message of this.#patches.receive(incoming)) {
      const recorded = await this.#outlet.rollout?.before(message)
      this.#outlet.emit([...this.#prompts.receive(message), ...this.#translator.translate(message)], recorded)
    }
    if (!this.#outlet.isClosed) await this.context.sink.ready()
  }

  #endTurn(end: TurnEnd): void {
    if (this.#interruption && !end.rejected) return void (this.#interruption.end = end)
    const refusal = this.#opened && refusalIn(end)
    const retry = !this.#interruption && nextRetry(refusal, this.#retries++, this.#retried)
    if (retry) return void this.#retry(retry, end).catch((error: unknown) => this.#rejectSend(error))
    this.#send = undefined
    this.#retries = 0
    this.#retried = undefined
    this.#outlet.unfinished.endTurn()
    // A thread that was refused would be refused again.
    this.#outlet.write(refusal || !this.#opened ? { ...end, resume: undefined, spent: true } : end)
  }
}
