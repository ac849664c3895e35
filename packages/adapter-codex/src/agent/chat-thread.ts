import { isDeepStrictEqual } from 'node:util'
import { HeldInput } from '@inkfirst/adapter-kit'
import type { AgentContext, Fields, HistoryMessage, HistoryOptions, ModelLimits } from '@inkfirst/core'
import { z } from 'zod'
import { providerName } from '../provider-data.ts'
import type { CodexTranslator } from '../translator/index.ts'
import type { Choices, Chosen } from './choices.ts'
import type { Connection, Incoming } from './connection.ts'
import { historyItems } from './history-items.ts'
import { checkEffort, limitsOf, type Model, modelNamed } from './limits.ts'
import { LiveRollout } from './live-rollout.ts'
import { type Config, type Opened, readConfig, resumeThread, startThread, threadSettings } from './open-thread.ts'
import type { Outlet } from './outlet.ts'
import { mayBeStricter, modeInForce } from './permission-mode.ts'

const OfTurn = z.object({ threadId: z.string(), turn: z.object({ id: z.string() }) })

export interface ThreadParts {
  connection: Connection
  translator: CodexTranslator
  outlet: Outlet
  choices: Choices
  context: AgentContext
  /** The app's settings for Codex. */
  config: Fields
  models: Promise<Model[]>
}

/** The Codex thread that the chat runs in. Another takes its place when the model refuses it, or the options change. */
export class ChatThread {
  /** Holds what is asked of the thread while none is open. */
  readonly input = new HeldInput<() => void>()
  /** What its model takes. */
  limits: ModelLimits = {}
  /** The journal's name for its model's provider. */
  provider = providerName()
  /** The history that it was given after a refusal. */
  retried?: HistoryMessage[]
  #open?: Opened & { chosen: Chosen; effort?: string }
  #settings: Config = {}
  readonly #retired = new Set<string>()

  constructor(private readonly parts: ThreadParts) {}

  /** It has none until it is ready for a turn. */
  get id(): string | undefined {
    return this.#open?.thread.id
  }

  get hasSandbox(): boolean {
    return this.#open?.sandbox?.type !== 'dangerFullAccess'
  }

  /** Plan mode is set for each turn. */
  get collaborationMode(): object | undefined {
    const { model, reasoningEffort, chosen } = this.#open ?? {}
    const mode = chosen?.collaboration
    return mode ? { mode, settings: { model, reasoning_effort: reasoningEffort } } : undefined
  }

  /** Whether the options have changed since it was opened. */
  get isOutdated(): boolean {
    return this.#open !== undefined && !isDeepStrictEqual(this.#open.chosen, this.parts.choices.current)
  }

  /** Whether it might run what the chat's mode no longer allows. */
  get isTooLax(): boolean {
    return this.#open !== undefined && mayBeStricter(this.parts.choices.current, this.#open.chosen, this.#open)
  }

  /** Opens the session's first thread. */
  async start(): Promise<void> {
    const { connection, context, config } = this.parts
    await connection.initialize()
    this.#settings = await readConfig(connection, context.cwd, config)
    await this.open({}, context.resume)
  }

  /** Gives it no more input. */
  leave(): void {
    this.#open = undefined
    this.input.hold()
  }

  /** Notes that nothing may run in this thread any more. */
  retire(threadId: string): void {
    this.#retired.add(threadId)
  }

  /** A goal can start a turn in the instant that its thread is left. This ends such a turn, and says if the message is of one. */
  endsStrayTurn({ method, params }: Incoming): boolean {
    const stray = this.#retired.size > 0 && method.startsWith('turn/') ? OfTurn.safeParse(params).data : undefined
    if (!stray || !this.#retired.has(stray.threadId)) return false
    if (method === 'turn/started')
      this.request('turn/interrupt', { threadId: stray.threadId, turnId: stray.turn.id }).catch(() => {})
    return true
  }

  /** Opens a thread with the chat's options. Unless it is resumed, it is given the history that `history` asks for. */
  async open(history: HistoryOptions, resume?: string): Promise<void> {
    const { connection, translator, outlet, choices, config } = this.parts
    const chosen = choices.current
    const settings = threadSettings(chosen, config, this.#settings)
    const resumed = resume && (await resumeThread(connection, resume, settings).catch(() => undefined))
    const opened = resumed || (await startThread(connection, settings))
    const { thread, model } = opened
    // Deleting the chat erases only the threads that its journal names, so the name goes there before any text is sent.
    const events = translator.open(thread.id, model)
    // Codex repeats its warnings about the settings at each start, and the chat has had them for this thread.
    outlet.emit(
      resumed ? events.map((event) => (event.type === 'notice' ? { ...event, type: 'hint' } : event)) : events,
    )
    const listed = modelNamed(model, await this.parts.models)
    const provider = (this.provider = providerName(opened.modelProvider))
    this.limits = limitsOf(listed, this.#settings)
    if (!resumed) await this.#giveHistory(thread.id, { ...history, provider, model, limits: this.limits })
    if (outlet.isClosed) return
    if (!isDeepStrictEqual(chosen, choices.current)) return this.open(history)
    checkEffort(chosen.effort, listed)
    outlet.rollout = new LiveRollout(thread, provider, this.limits.window)
    this.#open = { ...opened, chosen, effort: opened.reasoningEffort ?? listed?.default_reasoning_level }
    this.reportInForce()
    this.input.release((act) => act())
  }

  reportInForce(): void {
    if (!this.#open) return
    const { model, effort, chosen } = this.#open
    this.parts.outlet.emit([{ type: 'in_force', model, effort, permissionMode: modeInForce(this.#open, chosen) }])
  }

  request(method: string, params?: object): Promise<unknown> {
    return this.parts.connection.request(method, { threadId: this.id, ...params })
  }

  async #giveHistory(threadId: string, options: HistoryOptions): Promise<void> {
    const { outlet, context } = this.parts
    const messages = outlet.isClosed ? [] : await context.history(options)
    if (options.refusal) this.retried = messages
    const items = historyItems(messages)
    if (items.length && !outlet.isClosed) await this.request('thread/inject_items', { threadId, items })
  }
}
