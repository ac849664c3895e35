import type { McpServer } from '@agentclientprotocol/sdk'
import type { AgentOptions, Continues, ModelLimits } from '@inkfirst/core'

export type Env = Record<string, string | undefined>

/** A chat's own `model`, `permissionMode`, `effort` and `systemPrompt` override these. */
export interface AcpOptions extends AgentOptions {
  /** The program: a name on the PATH, or a path. No shell reads it. */
  command: string
  /** The arguments that make it speak the protocol on its input and output. */
  args?: string[]
  /** The program's whole environment. Default: this process's. */
  env?: Env
  /** The name that users see. Default: the program's. */
  label?: string
  /** Added to the user's own. */
  mcpServers?: McpServer[]
  /** What its model takes, for fitting a history. Default: the window that the program last reported, or 200,000 tokens. */
  limits?: ModelLimits
  /** How long the program has to answer after it is started. Default: 30,000. */
  startMs?: number
  /** When a turn that was cut goes on in a new session. Default: `'handover'`. With `'always'` it does after a crash too. */
  continues?: Continues
}
