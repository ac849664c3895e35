import { statSync } from 'node:fs'
import type { Options } from '@anthropic-ai/claude-agent-sdk'
import { checkFolder } from '@inkfirst/adapter-kit/program'
import { type AgentContext, type HistoryMessage, InkfirstError, type ModelLimits } from '@inkfirst/core'
import type { Task } from '../todo-list.ts'
import { claudeTranscript } from '../transcript.ts'
import { type Choices, effortLevel, withChoices } from './choices.ts'
import { bare, Connection, loadSdk } from './connection.ts'
import { GivenContext } from './given-context.ts'
import { contextUsageOf, limitsOf } from './limits.ts'
import { parseResumeToken } from './resume-token.ts'
import { checkEffort, keepAsking } from './settings.ts'
import { type Env, findTranscript, writeTranscript } from './stored-sessions.ts'
import { readTasks, writeTasks } from './stored-tasks.ts'

interface Started {
  connection: Connection
  /** What the process was last told. */
  choices: Choices
  canBypass: boolean
  env: Env
}

export interface Launched extends Started {
  tasks: Task[]
  given: GivenContext
  /** The length of the session's transcript now. */
  length: () => Promise<number>
}

/** Starts one chat's Claude Code processes, one at a time, and starts none once it is closed. */
export class Launcher {
  /** The latest process, also while it is starting. */
  connection?: Connection
  isClosed = false

  constructor(
    private readonly options: Options,
    /** What the next process starts with. */
    private readonly choices: () => Choices,
    private readonly context: Pick<AgentContext, 'cwd' | 'checklist'>,
  ) {}

  get env(): Env {
    return this.options.env ?? process.env
  }

  close(): void {
    this.isClosed = true
    void this.connection?.end()
  }

  checkCanStart(): void {
    if (this.isClosed) throw new InkfirstError('closed', 'The session was ended as it started')
    checkFolder(this.context.cwd)
  }

  /** Goes on in Claude's own session. Undefined if that is gone, or this home has only an older copy of it. */
  async resume(token: string | undefined): Promise<Launched | undefined> {
    const { id, lastMessage, length = 0 } = parseResumeToken(token)
    if (!id || (await this.#lengthOf(id)) < length) return undefined
    const tasks = await readTasks(this.env, id, this.context.checklist?.() ?? [])
    return this.#launch(id, tasks, { resume: id, resumeSessionAt: lastMessage }).catch(() => undefined)
  }

  async create(sessionId: string, history: HistoryMessage[]): Promise<Launched> {
    const lines = claudeTranscript(history, this.context.cwd)
    const tasks = await writeTasks(this.env, sessionId, this.context.checklist?.() ?? [], history)
    if (lines.length === 0) return this.#launch(sessionId, tasks, { sessionId })
    const file = await writeTranscript(this.env, this.context.cwd, sessionId, lines)
    return this.#launch(sessionId, tasks, { resume: file, resumeSessionAt: lines.at(-1)?.uuid })
  }

  /**
   * Measures the window in a separate process: only a running program knows it, and a session needs its history before
   * it starts.
   */
  readonly measure = async (): Promise<ModelLimits> => {
    const { connection } = await this.#start(bare(this.options))
    return limitsOf(await contextUsageOf(connection.query).finally(() => connection.end()))
  }

  async #launch(sessionId: string, tasks: Task[], which: Options): Promise<Launched> {
    const length = (): Promise<number> => this.#lengthOf(sessionId)
    const given = new GivenContext(() => this.#find(sessionId), which.resume ? await length() : 0)
    return { ...(await this.#start({ ...this.options, ...which })), tasks, given, length }
  }

  #find(sessionId: string): Promise<string | undefined> {
    return findTranscript(this.env, this.context.cwd, sessionId)
  }

  async #lengthOf(sessionId: string): Promise<number> {
    const file = await this.#find(sessionId).catch(() => undefined)
    return (file && statSync(file, { throwIfNoEntry: false })?.size) || 0
  }

  async #start(given: Options): Promise<Started> {
    const sdk = await loadSdk()
    this.checkCanStart()
    const choices = this.choices()
    const options = withChoices({ ...given, cwd: this.context.cwd }, choices)
    const connection = (this.connection = new Connection(sdk, options))
    try {
      await connection.query.initializationResult()
      if (!choices.permissionMode) await keepAsking(connection.query)
      await checkEffort(connection.query, effortLevel(choices.effort))
      return { connection, choices, env: this.env, canBypass: options.allowDangerouslySkipPermissions === true }
    } catch (cause) {
      const how = await connection.end()
      throw cause instanceof InkfirstError ? cause : new InkfirstError('agent_failed', how, { cause })
    }
  }
}
