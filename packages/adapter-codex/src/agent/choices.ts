import { agentOptions } from '@inkfirst/adapter-kit'
import type { AgentOptions } from '@inkfirst/core'
import { ASK_FIRST, parsePermissionMode, type Permissions } from './permission-mode.ts'

/** What a thread is started with. It keeps that for life. */
export type Chosen = Omit<AgentOptions, 'permissionMode'> & Permissions

/** A chat's options over the agent's, as they are now. */
export class Choices {
  current!: Chosen

  constructor(
    private readonly defaults: AgentOptions,
    options: AgentOptions,
  ) {
    this.set(options)
  }

  /** Throws if Codex has no such mode. */
  set(options: AgentOptions): void {
    const { model, effort, systemPrompt, permissionMode } = agentOptions(this.defaults, options)
    this.current = { model, effort, systemPrompt, ...parsePermissionMode(permissionMode) }
  }

  get isPlanning(): boolean {
    return this.current.collaboration !== undefined
  }

  leavePlanMode(): void {
    this.current = { ...this.current, ...parsePermissionMode(ASK_FIRST.id) }
  }
}
