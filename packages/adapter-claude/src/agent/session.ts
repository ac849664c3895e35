import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import type { Options, SDKUserMessage } from '@anthropic-ai/claude-agent-sdk'
import {
  type AgentContext,
  type Answer,
  type Content,
  errorInfo,
  InkfirstError,
  type Session,
  textContent,
  textOf,
} from '@inkfirst/core'
import { deferred } from '@inkfirst/core/internal'
import { newSessionId } from '../session-id.ts'
import { claudeTranscript } from '../transcript.ts'
import { ClaudeTranslator, type Translated } from '../translator/index.ts'
import { Connection, loadSdk } from './connection.ts'
import { Prompts } from './prompts.ts'
import { askRules, keepAsking } from './settings.ts'
import { writeTranscript } from './stored-sessions.ts'
import { ToolWatch } from './tool-watch.ts'

/** How long a background task's end waits for the turn in which Claude reports on it. */
const FOLLOW_UP_MS = 1000

interface Input {
  send?: string
  content: Content
}

export class ClaudeSession implements Session {
  readonly exited: Promise<void>
  readonly #translator = new ClaudeTranslator()
  readonly #watch = new ToolWatch()
  readonly #prompts: Prompts
  #connection?: Connection
  #isReady = false
  #isKilled = false
  /** What came while Claude was starting. */
  #held: Input[] = []
  #progress = deferred()
  #followUp?: NodeJS.Timeout

  constructor(
    private readonly options: Options,
    private readonly context: AgentContext,
  ) {
    this.#prompts = new Prompts(context, this.#watch, () => askRules(this.#connection!.query))
    this.exited = this.#live()
  }

  send(id: string, content: Content): void {
    this.#give({ send: id, content })
  }

  setGoal(goal: string | null): void {
    if (goal === null && !this.#translator.hasGoal && this.#held.every(({ send }) => send)) return
    this.#give({ content: textContent(`/goal ${goal ?? 'clear'}`) })
  }

  answer(key: string, answer: Answer): void {
    this.#prompts.answer(key, answer)
  }

  async interrupt(): Promise<void> {
    this.#rejectHeld({ outcome: 'interrupted' })
    await this.#connection?.noteChildren()
    while (this.#translator.awaitsQueueing) await this.#progress.promise
    this.#translator.expectInterrupt()
    if (this.#translator.isBusy) await this.#connection?.query.interrupt()
    while (this.#translator.isBusy) await this.#progress.promise
  }

  kill(): void {
    this.#isKilled = true
    void this.#connection?.end()
  }

  #give(input: Input): void {
    if (!this.#isReady) return void this.#held.push(input)
    const { send, content } = input
    const uuid = randomUUID()
    // A new goal would otherwise wait until the old one is reached.
    const priority = send === undefined && this.#translator.isBusy ? 'now' : undefined
    this.#translator.expect(uuid, { send, text: textOf(content) })
    const message = { role: 'user', content } as SDKUserMessage['message']
    this.#connection?.send({ type: 'user', uuid, parent_tool_use_id: null, message, priority })
  }

  async #live(): Promise<void> {
    try {
      const connection = await this.#connect()
      this.#isReady = true
      for (const input of this.#held.splice(0)) this.#give(input)
      // The SDK throws when the process exits, and `end` says more of why.
      await this.#pump(connection).catch(() => {})
      throw new InkfirstError('agent_failed', await connection.end())
    } catch (error) {
      if (this.#isKilled) return
      this.#rejectHeld({ outcome: 'error', text: errorInfo(error).message })
      throw error
    } finally {
      clearTimeout(this.#followUp)
    }
  }

  /** Resumes Claude's own session if that still holds its last message, and otherwise starts one from the history. */
  async #connect(): Promise<Connection> {
    const { cwd, resume, history } = this.context
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InkfirstError(
        'agent_failed',
        `The chat's folder ${cwd} does not exist. Create it, or give the chat another.`,
      )
    }
    const [id, resumeSessionAt] = resume?.split(' ') ?? []
    const resumed = id ? await this.#start({ resume: id, resumeSessionAt }).catch(() => undefined) : undefined
    if (resumed) return resumed

    const sessionId = newSessionId()
    const lines = claudeTranscript(await history(), cwd)
    this.#checkAlive()
    // Deleting the chat erases only the sessions that its journal names.
    this.#emit(this.#translator.open(sessionId))
    if (lines.length === 0) return this.#start({ sessionId })
    const file = await writeTranscript(this.options.env ?? process.env, cwd, sessionId, lines)
    return this.#start({ resume: file, resumeSessionAt: lines.at(-1)?.uuid })
  }

  #checkAlive(): void {
    if (this.#isKilled) throw new InkfirstError('closed', 'The session was ended as it started')
  }

  async #start(which: Options): Promise<Connection> {
    const sdk = await loadSdk()
    this.#checkAlive()
    const connection = (this.#connection = new Connection(sdk, {
      ...this.options,
      ...which,
      canUseTool: this.#prompts.canUseTool,
      hooks: this.#watch.hooks,
    }))
    try {
      await connection.query.initializationResult()
      if (!this.options.permissionMode) await keepAsking(connection.query)
      return connection
    } catch (cause) {
      throw new InkfirstError('agent_failed', await connection.end(), { cause })
    }
  }

  async #pump({ query }: Connection): Promise<void> {
    for await (const message of query) {
      this.#emit(this.#translator.translate(message))
      this.#progress.resolve()
      this.#progress = deferred()
      if (this.#translator.holdsBack) {
        clearTimeout(this.#followUp)
        this.#followUp = setTimeout(() => this.#emit(this.#translator.flush()), FOLLOW_UP_MS)
      }
      await this.context.sink.ready()
    }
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
