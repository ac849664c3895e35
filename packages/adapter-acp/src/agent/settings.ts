import type { SessionUpdate } from '@agentclientprotocol/sdk'
import { type AgentEvent, type AgentOptions, InkfirstError, type Offers } from '@inkfirst/core'
import type { Peer } from './handshake.ts'
import { type Selectors, selectorsAfter, type Setting, SETTINGS } from './selectors.ts'

type Values = Pick<AgentOptions, Setting>

const NAMES: Record<Setting, string> = { model: 'model', effort: 'effort level', permissionMode: 'mode' }

/** The model, effort and mode of one session of a program. */
export class Settings {
  /** Those that are no longer the program's defaults. */
  readonly touched = new Set<Setting>()
  /** The value that the program has been asked for, until it replies. */
  asked?: string
  #selectors: Selectors
  readonly #defaults: Values

  /** `opened` is the reply that started or resumed the session. */
  constructor(
    private readonly peer: Peer,
    private readonly sessionId: string,
    opened: unknown,
  ) {
    this.#selectors = selectorsAfter({}, opened)
    this.#defaults = this.inForce
  }

  get inForce(): Values {
    const { model, effort, permissionMode } = this.#selectors
    return { model: model?.current, effort: effort?.current, permissionMode: permissionMode?.current }
  }

  get offers(): Omit<Offers, 'commands'> {
    const { model, effort, permissionMode } = this.#selectors
    return { models: model?.choices ?? [], efforts: effort?.choices ?? [], modes: permissionMode?.choices ?? [] }
  }

  /** Puts these in force. The mode is first, so that a stricter one holds as soon as it can. */
  async apply(options: Values): Promise<void> {
    for (const setting of ['permissionMode', 'model', 'effort'] as const) {
      const chosen = options[setting] || undefined
      const value = chosen ?? (this.touched.has(setting) ? this.#defaults[setting] : undefined)
      if (value !== undefined && value !== this.inForce[setting]) await this.#set(setting, value)
      if (chosen) this.touched.add(setting)
      else this.touched.delete(setting)
    }
  }

  /** Takes an update from the program. A change that it made by itself is kept for the chat's later sessions. */
  follow(update: SessionUpdate): AgentEvent[] {
    const before = this.inForce
    if (update.sessionUpdate === 'config_option_update') this.#selectors = selectorsAfter(this.#selectors, update)
    else if (update.sessionUpdate === 'current_mode_update') this.#note('permissionMode', update.currentModeId)
    else return []
    const now = this.inForce
    const changed = SETTINGS.filter((setting) => now[setting] !== undefined && now[setting] !== before[setting])
    if (this.asked !== undefined || changed.length === 0) return []
    for (const setting of changed) this.touched.add(setting)
    const values = Object.fromEntries(changed.map((setting) => [setting, now[setting]]))
    return [
      { type: 'changed', ...values },
      { type: 'in_force', ...now },
    ]
  }

  async #set(setting: Setting, value: string): Promise<void> {
    const { choices = [], configId } = this.#selectors[setting] ?? {}
    // A program may take more models than it lists.
    if (setting === 'model' ? !this.#selectors.model : !choices.some(({ id }) => id === value)) {
      const advice = choices.length
        ? `Choose from ${choices.map(({ id }) => id).join(', ')}.`
        : 'Leave that option out.'
      throw new InkfirstError(
        'unsupported',
        `${this.peer.launcher.label} has no ${NAMES[setting]} "${value}". ${advice}`,
      )
    }
    this.asked = value
    const reply = await this.#request(setting, value, configId).finally(() => (this.asked = undefined))
    this.#note(setting, value)
    this.#selectors = selectorsAfter(this.#selectors, reply)
  }

  #request(setting: Setting, value: string, configId?: string): Promise<unknown> {
    const { sessionId, peer } = this
    if (configId) return peer.connection.request('session/set_config_option', { sessionId, configId, value })
    if (setting === 'model') return peer.connection.request('session/set_model', { sessionId, modelId: value })
    return peer.connection.request('session/set_mode', { sessionId, modeId: value })
  }

  #note(setting: Setting, current: string): void {
    this.#selectors[setting] = { choices: [], ...this.#selectors[setting], current }
  }
}
