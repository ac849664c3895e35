import type { RequestPermissionRequest, SessionUpdate } from '@agentclientprotocol/sdk'
import type { FileChange } from '@inkfirst/adapter-kit/approvals'
import type { Agent, Checklist, Offers, Refusal } from '@inkfirst/core'
import type { Env } from '../options.ts'
import type { Call } from '../translator/call.ts'

export interface Launch {
  command: string
  args: string[]
  env: Env
}

/** A shell command that waits for approval. Without its `folder`, its effect is not previewed and no grant covers it. */
export interface Shell {
  command: string
  folder?: string
}

/** What is known of one program beyond the protocol. A program that is not known has an empty profile. */
export interface Profile {
  label?: string
  /** Matches its command, and the name that it gives itself. */
  pattern?: RegExp
  install?: string
  signIn?: string
  /** The options that it obeys in the middle of a turn. */
  changes?: Agent['changes']
  /** It lists the effort levels only of the model that is chosen, and choosing one lasts no longer than the session. */
  hasEffortsByModel?: boolean
  /** It reports a call as running, with its input, before it asks for approval, but the two messages can swap. */
  asksWhileRunning?: boolean

  /** The environment in which it is safe to run. */
  environment?(env: Env): Env
  /** Corrects the commands that it lists. */
  commands?(listed: Offers['commands']): Offers['commands']
  /** Erases sessions, where the protocol's `session/delete` is missing. */
  erase?(sessions: string[], launch: Launch): Promise<void>
  /** Reads an error's words and data, for a refusal that another history could avoid. */
  refusal?(words: string, data: unknown): Refusal | undefined

  /** Fills in what it leaves out of a call. */
  describe?(call: Call): Partial<Call>
  /** The list that a call sets, if the call only keeps a to-do list. */
  checklist?(call: Call): Checklist | undefined
  /** Reads an update that only says that a request to the model is tried again. */
  retry?(update: SessionUpdate): { text: string; startsOver: boolean } | undefined
  /** Reads an update that announces a mode as if the model had said it. */
  announcedMode?(update: SessionUpdate): string | undefined

  /** The next three read a request for approval of `call`. */
  shell?(request: RequestPermissionRequest, call: Call, cwd: string): Shell | undefined
  fileChanges?(request: RequestPermissionRequest): FileChange[] | undefined
  planFile?(call: Call): string | undefined
}
