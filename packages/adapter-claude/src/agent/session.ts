import { randomUUID } from 'node:crypto'
import { setImmediate as nextTick } from 'node:timers/promises'
import type { Options, Query, SDKUserMessage } from '@anthropic-ai/claude-agent-sdk'
import {
  type AgentContext,
  type AgentOptions,
  type Answer,
  type Content,
  errorInfo,
  fitMessage,
  type HistoryMessage,
  InkfirstError,
  type ModelLimits,
  type Refusal,
  type Session,
  textContent,
  textOf,
} from '@inkfirst/core'
import { deferred, nextRetry } from '@inkfirst/core/internal'
import { newSessionId } from '../session-id.ts'
import { ClaudeTranslator, type Translated } from '../translator/index.ts'
import { type Launched, Launcher } from './launcher.ts'
import { ANY_IMAGE, limitsOf, LOWEST_LIMITS } from './limits.ts'
import { Prompts } from './prompts.ts'
import { splitTurn } from './retry.ts'
import { askRules } from './settings.ts'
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
}

export class ClaudeSession implements Session {
  readonly exited: Promise<void>
  readonly #watch = new ToolWatch()
  readonly #prompts: Prompts
  readonly #launcher: Launcher
  #translator = new ClaudeTranslator()
  #limits: ModelLimits = {}
  #turn: Turn = {}
  #isReady = false
  #isInterrupted = false
  /** What came while Claude was starting. */
  #held: Input[] = []
  #progress = deferred()
  /** What the reading of messages last had to wait for. */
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
    this.exited = this.#live()
  }

  send(id: string, content: Content): void {
    this.#turn.send = id
    this.#give({ send: id, content })
  }

  setGoal(goal: string | null): void {
    this.#turn.goal = undefined
    if (goal === null && !this.#translator.hasGoal && this.#held.every(({ send }) => send)) return
    this.#give({ content: textContent(`/goal ${goal ?? 'clear'}`) })
  }

  answer(key: string, answer: Answer): void {
    this.#prompts.answer(key, answer)
  }

  async interrupt(): Promise<void> {
    this.#isInterrupted = true
    this.#rejectHeld({ outcome: 'interrupted' })
    await this.#launcher.connection?.noteChildren()
    while (this.#translator.awaitsQueueing) await this.#progress.promise
    this.#translator.expectInterrupt()
    if (this.#translator.isBusy) await this.#launcher.connection?.query.interrupt()
    while (this.#translator.isBusy) await this.#progress.promise
  }

  kill(): void {
    this.#launcher.close()
  }

  #give(input: Input): void {
    if (!this.#isReady) return void this.#held.push(input)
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
  async #live(): Promise<void> {
    try {
      for (let launched = await this.#begin(); ; launched = await this.#beginAgain()) {
        this.#limits = await limitsOf(launched.connection.query)
        this.#isReady = true
        for (const input of this.#held.splice(0)) this.#give(input)
        // The SDK throws when the process exits, and `end` says more of why.
        const isRefused = await this.#pump(launched).catch(() => false)
        const how = await launched.connection.end()
        if (!isRefused) throw new InkfirstError('agent_failed', how)
      }
    } catch (error) {
      if (this.#launcher.isClosed) return
      this.#rejectHeld({ outcome: 'error', text: errorInfo(error).message })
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
    const { send, goal } = this.#turn
    const { history, input } = goal ? { history: messages, input: goal } : splitTurn(messages)
    if (!this.#isInterrupted) this.#held.unshift({ send, content: input })
    return this.#create(history)
  }

  #create(history: HistoryMessage[]): Promise<Launched> {
    this.#launcher.checkCanStart()
    const sessionId = newSessionId()
    // Deleting the chat erases only the sessions that its journal names.
    this.#emit(this.#translator.open(sessionId))
    return this.#launcher.create(sessionId, history)
  }

  /** Says whether it stopped because the turn must be started again. */
  async #pump({ connection, given }: Launched): Promise<boolean> {
    for await (const message of connection.query) {
      this.#emit(await this.#pause(given.before(message)))
      const events = this.#translator.translate(message)
      const isRefused = events.some(({ type }) => type === 'turn_end') && this.#endTurn()
      this.#emit(isRefused ? this.#abandon(events) : events)
      this.#progress.resolve()
      this.#progress = deferred()
      if (isRefused) return connection.end().then(() => true)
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

  /** What the program changes itself holds for the next process too, and another model has another window. */
  #follow({ model, permissionMode }: AgentOptions, query: Query): void {
    this.#launcher.change({ model, permissionMode: permissionMode as Options['permissionMode'] })
    if (model) void limitsOf(query).then((limits) => (this.#limits = limits))
  }

  /** Says whether the turn is to be tried again instead. */
  #endTurn(): boolean {
    const { retries = 0 } = this.#turn
    const refusal = this.#isInterrupted ? undefined : nextRetry(this.#translator.refusal, retries)
    this.#turn = refusal ? { ...this.#turn, refusal, retries: retries + 1 } : {}
    return refusal !== undefined
  }

  /** Gives up the refused process, and returns its last events without the turn's end. */
  #abandon(events: Translated[]): Translated[] {
    const ended = this.#translator.endTasks()
    this.#translator = new ClaudeTranslator()
    this.#isReady = false
    const hint = { type: 'hint', text: 'The API refused the request. Trying again with a simpler history.' } as const
    return [...events.filter(({ type }) => type !== 'turn_end' && type !== 'goal_end'), ...ended, hint]
  }

  #emit(events: Translated[]): void {
    const { sink } = this.context
    for (const event of events) {
      if (event.type === 'hint') sink.hint({ text: event.text })
      else sink.emit(event.type === 'tool_result' ? this.#watch.finish(event) : event)
    }
  }

  #rejectHeld(end: { outcome: 'interrupted' | 'error'; text?: string }): void {
    const hasSend = this.#held.splice(0).some(({ send }) => send !== undefined)
    if (hasSend) this.#emit([{ type: 'turn_end', ...end, rejected: true }])
  }
}
