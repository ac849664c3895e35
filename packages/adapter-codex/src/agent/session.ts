import {
  type AgentContext,
  type AgentOptions,
  type Answer,
  type Content,
  errorInfo,
  type Fields,
  InkfirstError,
  type Session,
} from '@inkfirst/core'
import { CodexTranslator } from '../translator/index.ts'
import { ChatThread } from './chat-thread.ts'
import { ChatTurns } from './chat-turns.ts'
import { Choices } from './choices.ts'
import { Connection, type Incoming } from './connection.ts'
import { Goals } from './goals.ts'
import type { Model } from './limits.ts'
import type { CodexOptions } from './options.ts'
import { Outlet } from './outlet.ts'
import { Patches } from './patches.ts'
import { Prompts } from './prompts.ts'

export interface SessionSetup {
  defaults: CodexOptions
  /** The app's settings for this chat. */
  config: Fields
  models: () => Promise<Model[]>
}

/** One `codex app-server`, from its start to its end. */
export class CodexSession implements Session {
  readonly exited: Promise<void>
  readonly #translator = new CodexTranslator()
  readonly #choices: Choices
  readonly #connection: Connection
  readonly #patches: Patches
  readonly #outlet: Outlet
  readonly #thread: ChatThread
  readonly #prompts: Prompts
  readonly #turns: ChatTurns
  #isKilled = false

  constructor(
    { defaults, config, models }: SessionSetup,
    private readonly context: AgentContext,
  ) {
    const { cwd, options, sink } = context
    const translator = this.#translator
    const choices = (this.#choices = new Choices(defaults, options))
    const connection = (this.#connection = new Connection(defaults, cwd, (message) => this.#receive(message)))
    this.#patches = new Patches(cwd)
    const outlet = (this.#outlet = new Outlet(sink, this.#patches, (end) => this.#turns.ended(end)))
    const parts = { connection, translator, outlet, choices }
    const thread = (this.#thread = new ChatThread({ ...parts, context, config, models: models() }))
    const prompts = (this.#prompts = new Prompts(connection, translator, this.#patches, thread, cwd))
    const goals = new Goals(translator.goal, thread, choices, outlet)
    this.#turns = new ChatTurns({ ...parts, thread, prompts, goals })
    this.exited = this.#run()
  }

  send(id: string, content: Content): void {
    this.#turns.send(id, content)
  }

  steer(id: string, content: Content): void {
    this.#turns.steer(id, content)
  }

  change(options: AgentOptions): void {
    this.#choices.set(options)
    if (this.#thread.isOutdated) this.#turns.followOptions()
    else this.#thread.reportInForce()
  }

  answer(key: string, answer: Answer): void {
    this.#turns.answer(key, answer)
  }

  setGoal(objective: string | null): void {
    this.#turns.setGoal(objective)
  }

  async interrupt(): Promise<void> {
    await this.#turns.stop()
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
      Promise.race([this.#thread.start().then(() => ended), this.#turns.failed]).catch(
        (cause: unknown) =>
          new InkfirstError('agent_failed', `Codex could not start. ${errorInfo(cause).message}`, { cause }),
      ),
    ])
    program.kill()
    await ended
    if (this.#thread.id === undefined) this.#turns.starter.reject(failure)
    this.#outlet.close()
    if (!this.#isKilled) throw failure
  }

  async #receive(incoming: Incoming): Promise<void> {
    if (this.#thread.endsStrayTurn(incoming)) return
    const [outlet, turns] = [this.#outlet, this.#turns]
    for (const message of this.#patches.receive(incoming)) {
      const recorded = await outlet.rollout?.before(message)
      const events = [...this.#prompts.receive(message), ...turns.receive(message)]
      outlet.emit([...events, ...this.#translator.translate(message)], recorded)
      turns.advance()
    }
    if (!outlet.isClosed) await this.context.sink.ready()
  }
}
