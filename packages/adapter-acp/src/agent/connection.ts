import type { AgentRequestParamsByMethod, AnyMessage, ClientApp, ClientConnection } from '@agentclientprotocol/sdk'
import { waitAtMost } from '@inkfirst/adapter-kit'
import { type Program, startProgram } from '@inkfirst/adapter-kit/program'
import { hasCode, InkfirstError } from '@inkfirst/core'
import type { Profile } from '../profiles/profile.ts'
import type { Launcher } from './launcher.ts'

/** How long the last messages of a program that has ended may take. */
const DRAIN_MS = 200

/** `session/set_model` has left the protocol, and Gemini CLI has no other way to choose a model. */
type Requests = AgentRequestParamsByMethod & { 'session/set_model': { sessionId: string; modelId: string } }

/** One run of a program, spoken to through the SDK. */
export class Connection {
  readonly program: Program
  /** What was known of the program when it was started. */
  readonly profile: Profile
  /** Resolves once it and its commands are gone, with how it ended. */
  readonly ended: Promise<InkfirstError>
  isMissing = false
  readonly #peer: ClientConnection

  /** The next message is read once `ready` resolves. */
  constructor(launcher: Launcher, cwd: string, app: ClientApp, ready?: () => Promise<void>) {
    const { command, args, env } = launcher.launch
    const program = (this.program = startProgram(command, args, { cwd, env }))
    this.profile = launcher.profile
    program.child.once('error', (error) => (this.isMissing = hasCode(error, 'ENOENT')))

    // The SDK's own reader can't be slowed down, and replies with an error to each line of a program's log.
    const { readable, writable } = new TransformStream<AnyMessage, AnyMessage>()
    const incoming = writable.getWriter()
    this.#peer = app.connect({ readable, writable: new WritableStream({ write: (message) => program.write(message) }) })
    void program
      .read((message) => 'jsonrpc' in message && incoming.write(message as AnyMessage).then(ready))
      .then(() => incoming.close())
      .catch(() => {}) // A broken pipe is reported as the exit.
      .finally(() => program.kill())

    this.ended = program.ended.then(async (how) => {
      await waitAtMost(DRAIN_MS, this.#peer.closed)
      this.#peer.close()
      const { label, profile } = launcher
      const advice = profile.install ?? 'Install it, or give its whole path.'
      const missing = `${label} is not installed: "${command}" was not found. ${advice}`
      return new InkfirstError('agent_failed', this.isMissing ? missing : `${label} ${how}`)
    })
  }

  /** Rejects with the program's error, or with how it ended. The SDK does not check a reply, so parse it. */
  async request<Method extends keyof Requests>(method: Method, params: Requests[Method]): Promise<unknown> {
    try {
      return await this.#peer.agent.request<unknown>(method, params)
    } catch (error) {
      throw this.#peer.signal.aborted ? await this.ended : error
    }
  }

  cancel(sessionId: string): void {
    this.#peer.agent.notify('session/cancel', { sessionId }).catch(() => {}) // It has ended already.
  }

  async close(): Promise<void> {
    this.program.kill()
    await this.ended
  }
}
