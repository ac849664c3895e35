import type { HookCallback, Options, PermissionMode, Query } from '@anthropic-ai/claude-agent-sdk'
import { agentOptions, type Translated } from '@inkfirst/adapter-kit'
import { errorInfo, type ModelLimits } from '@inkfirst/core'
import { CHANGES, type Choices, effortLevel } from './choices.ts'
import type { Launched } from './launcher.ts'
import { contextUsageOf, limitsOf } from './limits.ts'
import { checkEffort, settingsOf } from './settings.ts'

const BYPASS_WAITS = 'Claude Code can start to bypass permissions only in a new session, so it will from the next turn.'

interface Listener {
  /** Claude Code is about to report this mode as if it had chosen that itself. */
  expectMode(mode: string): void
  emit(events: Translated[]): void
  /** Resolves once the host has taken all that Claude Code has said. */
  catchUp(): Promise<void>
}

/** Keeps the running process's model, mode and effort the same as the chat's. */
export class LiveOptions {
  limits: ModelLimits = {}
  /** What the context's use is measured against. */
  #window?: number
  /** The level that the next message gets, or '' if the model has none. */
  #effort?: string
  /** The model and mode that were last reported. */
  #inForce: Choices = {}
  /** Whether the chat has a mode that this process can't take. */
  #needsNewProcess = false
  /** Absent while a process starts. */
  #launched?: Launched
  #applied = Promise.resolve()

  constructor(
    public choices: Choices,
    private readonly listener: Listener,
  ) {}

  /**
   * A tool, and the request after it, wait until a change holds. A tool also waits until the host has its call, because a
   * turn that was continued without knowing of a call would run it again.
   */
  get hooks(): Options['hooks'] {
    return { PreToolUse: [{ hooks: [this.#wait] }], PostToolBatch: [{ hooks: [this.#wait] }] }
  }

  /** Brings a new process up to date with what changed while it started. */
  async attach(launched: Launched): Promise<void> {
    this.#launched = launched
    await this.change(this.choices)
    await this.#settled()
  }

  detach(): void {
    this.#launched = undefined
    this.#needsNewProcess = false
  }

  change(choices: Choices): Promise<void> {
    this.choices = choices
    const launched = this.#launched
    const apply = async (): Promise<void> => launched && this.#apply(launched)
    return (this.#applied = this.#applied.then(apply).catch((error: unknown) => {
      // The next process starts with the new options.
      if (launched === this.#launched) throw error
    }))
  }

  /** What Claude Code changed itself applies to the next process too. */
  async follow({ model, permissionMode, effort }: Choices): Promise<void> {
    const [launched, changes] = [this.#launched, { model, permissionMode, effort }]
    this.choices = agentOptions(this.choices, changes)
    if (!launched) return
    launched.choices = agentOptions(launched.choices, changes)
    if (model ?? effort) await this.#refresh(launched.connection.query)
  }

  /** Adds what the program's messages leave out: the effort that a message is sent with, and the model's window. */
  complete(event: Translated): Translated[] {
    if (event.type === 'in_force' || event.type === 'changed') this.#note(event)
    if (event.type === 'context_use') return [{ ...event, window: this.#window }]
    if (event.type === 'turn_end' && this.#needsNewProcess) return [{ ...event, spent: true }]
    if (event.type === 'in_force' && event.permissionMode) return [{ ...event, effort: this.#effort }]
    return event.type === 'steered' ? [event, { type: 'in_force', effort: this.#effort }] : [event]
  }

  async #settled(): Promise<void> {
    for (let awaited; awaited !== this.#applied;) await (awaited = this.#applied)
  }

  async #apply(launched: Launched): Promise<void> {
    const { query } = launched.connection
    const wanted = this.choices
    const changed = CHANGES.filter((name) => wanted[name] !== launched.choices[name])
    launched.choices = wanted
    if (changed.includes('permissionMode')) await this.#setMode(launched, wanted)
    if (changed.includes('model'))
      await query.setModel(wanted.model ?? launched.env.ANTHROPIC_MODEL ?? (await settingsOf(query)).own.model)
    if (changed.includes('effort')) {
      const level = effortLevel(wanted.effort ?? (await settingsOf(query)).own.effort)
      await checkEffort(query, level)
      await query.applyFlagSettings({ effortLevel: level ?? null })
    }
    const model = await this.#refresh(query)
    await this.listener.catchUp()
    if (changed.includes('model')) this.#note({ model })
    // The effort is left out, because a model may get a new level only with the next message.
    if (this.#inForce.permissionMode) this.listener.emit([{ type: 'in_force', ...this.#inForce }])
  }

  #note({ model, permissionMode }: Choices): void {
    this.#inForce = agentOptions(this.#inForce, { model, permissionMode })
  }

  async #setMode({ connection: { query }, canBypass }: Launched, wanted: Choices): Promise<void> {
    const mode = wanted.permissionMode ?? (await settingsOf(query)).own.modes.at(-1) ?? 'default'
    if (mode === 'bypassPermissions' && !canBypass) {
      this.#needsNewProcess = true
      return this.listener.emit([{ type: 'notice', text: BYPASS_WAITS }])
    }
    // An approved plan leads back to the mode before it, which must not be the lax one that the user has just left.
    for (const step of mode === 'plan' ? ['default', mode] : [mode]) {
      this.listener.expectMode(step)
      const held = await query.setPermissionMode(step as PermissionMode)
      // An earlier report of another mode may still be on its way.
      await this.listener.catchUp()
      this.#note({ permissionMode: held?.mode ?? step })
    }
  }

  /** A new model has its own limits and effort. Returns its full name. */
  async #refresh(query: Query): Promise<string | undefined> {
    const [usage, { applied }] = await Promise.all([contextUsageOf(query), settingsOf(query)])
    this.limits = limitsOf(usage)
    this.#window = usage?.window
    this.#effort = applied && (applied.effort ?? '')
    return applied?.model
  }

  readonly #wait: HookCallback = async ({ hook_event_name: hookEventName }) => {
    try {
      await this.listener.catchUp()
      await this.#settled()
      return {}
    } catch (error) {
      // The host is ending the turn with this error.
      const reason = errorInfo(error).message
      return hookEventName === 'PreToolUse'
        ? { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: reason } }
        : { continue: false, stopReason: reason }
    }
  }
}
