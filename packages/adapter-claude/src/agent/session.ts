import { randomUUID } from 'node:crypto'
import { setImmediate as nextTick } from 'node:timers/promises'
import type { Options, Query, SDKUserMessage } from '@anthropic-ai/claude-agent-sdk'
import {
  emitAll,
  HeldInput,
  nextRetry,
  Progress,
  refusalHint,
  rejectedSend,
  type Translated,
} from '@inkfirst/adapter-kit'
import {
  type AgentContext,
  type AgentOptions,
  type Answer,
  type Content,
  fitMessage,
  type HistoryMessage,
  InkfirstError,
  type ModelLimits,
  type Refusal,
  type Session,
  textContent,
  textOf,
} from '@inkfirst/core'
import { newSessionId } from '../session-id.ts'
import { ClaudeTranslator } from '../translator/index.ts'
import { type Launched, Launcher } from './launcher.ts'
import { ANY_IMAGE, limitsOf, LOWEST_LIMITS } from './limits.ts'
import { Prompts } from './prompts.ts'
import { withLength } from './resume-token.ts'
import { askRules } from './settings.ts'
import { splitTurn } from './split-turn.ts'
import { ToolWatch } from './tool-watch.ts'

/** How long a background task's end waits for the turn in which Claude reports on it. */
const FOLLOW_UP_MS = 1000

interface Input {
  send?: string
  content: Content
}

interface Turn {
  send?: string
  /** The command that set the goal which Claude is working on. */
  goal?: Content
  /** The refusal that the turn was last started again for. */
  refusal?: Refusal
  retries?: number
  /** The history that it was last started again with. */
  sent?: HistoryMessage[]
}

export class ClaudeSession implements Session {
  readonly exited: Promise<void>
  readonly #watch = new ToolWatch(() => this.#catchUp())
  readonly #input = new HeldInput<Input>()
  readonly #progress = new Progress()
  readonly #prompts: Prompts
  readonly #launcher: Launcher
  #translator = new ClaudeTranslator()
  #limits: ModelLimits = {}
  #turn: Turn = {}
  #isInterrupted = false
  /** The last promise that `#readMessages` waited for. `#catchUp` waits for it too. */
  #paused: Promise<unknown> = Promise.resolve()
  #followUp?: NodeJS.Timeout

  constructor(
    options: Options,
    private readonly context: AgentContext,
  ) {
    this.#prompts = new Prompts(
      context,
      this.#watch,
      () => askRules(this.#launcher.connection!.query),
      () => this.#catchUp(),
    )
    const { canUseTool, onElicitation } = this.#prompts
    this.#launcher = new Launcher({ ...options, canUseTool, onElicitation, hooks: this.#watch.hooks }, context.cwd)
    this.exited = this.#run()
  }

  send(id: string, content: Content): void {
    this.#turn.send = id
    this.#input.give({ send: id, content })
  }

  setGoal(goal: string | null): void {
    this.#turn.goal = undefined
    if (goal === null && !this.#translator.hasGoal && this.#input.held.every(({ send }) => send)) return
    this.#input.give({ content: textContent(`/goal ${goal ?? 'clear'}`) })
  }

  answer(key: string, answer: Answer): void {
    this.#prompts.answer(key, answer)
  }

  async interrupt(): Promise<void> {
    this.#isInterrupted = true
    this.#rejectHeld()
    await this.#launcher.connection?.noteChildren()
    while (this.#translator.awaitsQueueing) await this.#progress.next()
    this.#translator.expectInterrupt()
    if (this.#translator.isBusy) await this.#launcher.connection?.query.interrupt()
    while (this.#translator.isBusy) await this.#progress.next()
  }

  kill(): void {
    this.#launcher.close()
  }

  #deliver(input: Input): void {
    const { send } = input
    const { content, notice } = fitMessage(input.content, { ...this.#limits, ...ANY_IMAGE })
    if (notice) this.#emit([{ type: 'notice', text: notice }])
    const [uuid, text] = [randomUUID(), textOf(content)]
    if (/^\/goal\s/.test(text)) this.#turn.goal = content
    // A new goal would otherwise wait until the old one is reached.
    const priority = send === undefined && this.#translator.isBusy ? 'now' : undefined
    this.#translator.expect(uuid, { send, text })
    const message = { role: 'user', content } as SDKUserMessage['message']
    this.#launcher.connection?.send({ type: 'user', uuid, parent_tool_use_id: null, message, priority })
  }

  /** One process serves the session, unless the API refuses what it sends. Then the turn goes on in another. */
  async #run(): Promise<void> {
    try {
      for (let launched = await this.#begin(); ; launched = await this.#beginAgain()) {
        this.#limits = await limitsOf(launched.connection.query)
        this.#input.release((input) => this.#deliver(input))
        // The SDK throws when the process exits, and `end` says more of why.
        const isRefused = await this.#readMessages(launched).catch(() => false)
        const how = await launched.connection.end()
        if (!isRefused) throw new InkfirstError('agent_failed', how)
      }
    } catch (error) {
      if (this.#launcher.isClosed) return
      this.#rejectHeld(error)
      throw error
    } finally {
      clearTimeout(this.#followUp)
    }
  }

  /** Resumes Claude's own session if that still holds its last message, and otherwise starts one from the history. */
  async #begin(): Promise<Launched> {
    const { resume, history } = this.context
    this.#launcher.checkCanStart()
    const resumed = await this.#launcher.resume(resume)
    return resumed ?? this.#create(await history({ limits: LOWEST_LIMITS, measure: this.#launcher.measure }))
  }

  /** The history has all that the turn has said and done, so none of that happens twice. */
  async #beginAgain(): Promise<Launched> {
    const messages = await this.context.history({ limits: this.#limits, refusal: this.#turn.refusal, withTurn: true })
    this.#turn.sent = messages
    const { send, goal } = this.#turn
    const { history, input } = goal ? { history: messages, input: goal } : splitTurn(messages)
    if (!this.#isInterrupted) this.#input.give({ send, content: input }, { first: true })
    return this.#create(history)
  }

  #create(history: HistoryMessage[]): Promise<Launched> {
    this.#launcher.checkCanStart()
    const sessionId = newSessionId()
    // Deleting the chat erases only the sessions that its journal names.
    this.#emit(this.#translator.open(sessionId))
    return this.#launcher.create(sessionId, history)
  }

  /** Emits the process's messages until it ends. Returns true if it was ended so that a refused turn can start again. */
  async #readMessages({ connection, given, length }: Launched): Promise<boolean> {
    for await (const message of connection.query) {
      this.#emit(await this.#pause(given.before(message)))
      const written = message.type === 'result' ? await this.#pause(length()) : 0
      const events = this.#translator.translate(message).map((event) => withLength(event, written))
      const refusal = events.some(({ type }) => type === 'turn_end') && this.#endTurn()
      this.#emit(refusal ? this.#abandon(events, refusal) : events)
      this.#progress.notify()
      if (refusal) return connection.end().then(() => true)
      for (const event of events) if (event.type === 'changed') this.#follow(event, connection.query)
      if (this.#translator.holdsBack) {
        clearTimeout(this.#followUp)
        this.#followUp = setTimeout(() => this.#emit(this.#translator.flush()), FOLLOW_UP_MS)
      }
      await this.#pause(Promise.resolve(this.context.sink.ready()))
    }
    return false
  }

  #pause<T>(wait: Promise<T>): Promise<T> {
    this.#paused = wait
    return wait
  }

  /** Resolves once every message that has come is emitted. */
  async #catchUp(): Promise<void> {
    for (let awaited; awaited !== this.#paused; await nextTick()) await (awaited = this.#paused)
  }

  /** A setting that Claude Code changed itself applies to the next process too. A new model has new limits. */
  #follow({ model, permissionMode }: AgentOptions, query: Query): void {
    this.#launcher.change({ model, permissionMode })
    if (model) void limitsOf(query).then((limits) => (this.#limits = limits))
  }

  /** Returns the refusal to try the turn again for, or `undefined` if the turn really ends. */
  #endTurn(): Refusal | undefined {
    const { retries = 0, sent } = this.#turn
    const refusal = this.#isInterrupted ? undefined : nextRetry(this.#translator.refusal, retries, sent)
    this.#turn = refusal ? { ...this.#turn, refusal, retries: retries + 1 } : {}
    return refusal
  }

  /** Gives up the refused process, and returns its last events without the turn's end. */
  #abandon(events: Translated[], refusal: Refusal): Translated[] {
    const ended = this.#translator.endTasks()
    this.#translator = new ClaudeTranslator()
    this.#input.hold()
    const hint = { type: 'hint', text: refusalHint(refusal) } as const
    return [...events.filter(({ type }) => type !== 'turn_end' && type !== 'goal_end'), ...ended, hint]
  }

  #emit(events: Translated[]): void {
    emitAll(
      this.context.sink,
      events.map((event) => (event.type === 'tool_result' ? this.#watch.finish(event) : event)),
    )
  }

  #rejectHeld(error?: unknown): void {
    if (this.#input.drop().some(({ send }) => send !== undefined)) this.#emit([rejectedSend(error)])
  }
}
