import { statSync } from 'node:fs'
import type { Options } from '@anthropic-ai/claude-agent-sdk'
import { agentOptions } from '@inkfirst/adapter-kit'
import { checkFolder } from '@inkfirst/adapter-kit/program'
import { type AgentOptions, type HistoryMessage, InkfirstError, type ModelLimits } from '@inkfirst/core'
import { claudeTranscript } from '../transcript.ts'
import { BARE, Connection, loadSdk } from './connection.ts'
import { GivenContext } from './given-context.ts'
import { limitsOf } from './limits.ts'
import { parseResumeToken } from './resume-token.ts'
import { keepAsking } from './settings.ts'
import { findTranscript, writeTranscript } from './stored-sessions.ts'

export interface Launched {
  connection: Connection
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
    private options: Options,
    private readonly cwd: string,
  ) {}

  change(options: AgentOptions): void {
    this.options = agentOptions(this.options, options)
  }

  close(): void {
    this.isClosed = true
    void this.connection?.end()
  }

  checkCanStart(): void {
    if (this.isClosed) throw new InkfirstError('closed', 'The session was ended as it started')
    checkFolder(this.cwd)
  }

  /** Goes on in Claude's own session. Undefined if that is gone, or this home has only an older copy of it. */
  async resume(token: string | undefined): Promise<Launched | undefined> {
    const { id, lastMessage, length = 0 } = parseResumeToken(token)
    if (!id || (await this.#lengthOf(id)) < length) return undefined
    return this.#launch(id, { resume: id, resumeSessionAt: lastMessage }).catch(() => undefined)
  }

  async create(sessionId: string, history: HistoryMessage[]): Promise<Launched> {
    const lines = claudeTranscript(history, this.cwd)
    if (lines.length === 0) return this.#launch(sessionId, { sessionId })
    const file = await writeTranscript(this.options.env ?? process.env, this.cwd, sessionId, lines)
    return this.#launch(sessionId, { resume: file, resumeSessionAt: lines.at(-1)?.uuid })
  }

  /**
   * Measures the window in a separate process: only a running program knows it, and a session needs its history before
   * it starts.
   */
  readonly measure = async (): Promise<ModelLimits> => {
    const connection = await this.#start({ ...BARE, mcpServers: undefined })
    return limitsOf(connection.query).finally(() => connection.end())
  }

  async #launch(sessionId: string, which: Options): Promise<Launched> {
    const length = (): Promise<number> => this.#lengthOf(sessionId)
    const given = new GivenContext(() => this.#find(sessionId), which.resume ? await length() : 0)
    return { connection: await this.#start(which), given, length }
  }

  #find(sessionId: string): Promise<string | undefined> {
    return findTranscript(this.options.env ?? process.env, this.cwd, sessionId)
  }

  async #lengthOf(sessionId: string): Promise<number> {
    const file = await this.#find(sessionId).catch(() => undefined)
    return (file && statSync(file, { throwIfNoEntry: false })?.size) || 0
  }

  async #start(which: Options): Promise<Connection> {
    const sdk = await loadSdk()
    this.checkCanStart()
    const connection = (this.connection = new Connection(sdk, { ...this.options, cwd: this.cwd, ...which }))
    try {
      await connection.query.initializationResult()
      if (!this.options.permissionMode) await keepAsking(connection.query)
      return connection
    } catch (cause) {
      throw new InkfirstError('agent_failed', await connection.end(), { cause })
    }
  }
}
