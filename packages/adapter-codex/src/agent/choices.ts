import { agentOptions } from '@inkfirst/adapter-kit'
import type { AgentOptions } from '@inkfirst/core'
import { NO_PLAN, parsePermissionMode, type Permissions, withoutPlan } from './permission-mode.ts'

/** What a thread is started with. It keeps that for life. */
export type Chosen = Omit<AgentOptions, 'permissionMode'> & Permissions

/** A chat's options over the agent's, as they are now. */
export class Choices {
  current!: Chosen
  /** The mode that an approved plan is carried out in: the last one that was named, other than plan mode. */
  afterPlan: string
  #options: AgentOptions = {}

  constructor(
    private readonly defaults: AgentOptions,
    options: AgentOptions,
  ) {
    this.afterPlan = withoutPlan(defaults.permissionMode) ?? NO_PLAN
    this.set(options)
  }

  /** Throws if Codex has no such mode. */
  set(options: AgentOptions): void {
    const { model, effort, systemPrompt, permissionMode } = agentOptions(this.defaults, options)
    this.current = { model, effort, systemPrompt, ...parsePermissionMode(permissionMode) }
    this.afterPlan = withoutPlan(permissionMode) ?? (this.current.collaboration ? this.afterPlan : NO_PLAN)
    this.#options = options
  }

  leavePlanMode(): void {
    this.set({ ...this.#options, permissionMode: this.afterPlan })
  }
}
