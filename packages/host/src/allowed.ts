import { type AgentOptions, type Content, type Fields, InkfirstError, textOf } from '@inkfirst/core'
import type { Settings } from '@inkfirst/core/internal'
import type { CommandOf } from './decide/send.ts'

/** `true` for any value, or the values to choose from. */
type Choice = boolean | string[]

/** What an end user may choose for their chats. A choice that is left out is the app's alone, but as noted. */
export interface Allowed {
  /** Left out, a new chat can have any of the host's agents, and can't switch. */
  agent?: Choice
  cwd?: Choice
  model?: Choice
  permissionMode?: Choice
  systemPrompt?: Choice
  /** The fields of a chat's metadata, by name. Default: all but the scope's own. */
  metadata?: Choice
  /** The agent's slash commands, by name, since some change its settings. Default `['/compact']`. */
  commands?: Choice
}

const OPTIONS = ['model', 'permissionMode', 'systemPrompt'] as const

function permits(choice: Choice | undefined, value: string): boolean {
  return Array.isArray(choice) ? choice.includes(value) : choice === true
}

function forbidden(what: string): InkfirstError {
  return new InkfirstError('forbidden', `This app does not let you ${what}`)
}

/** Refuses a value that the user may not choose. It looks at no folder, so a refusal tells nothing of the disk. */
export function checkChoices(allowed: Allowed | undefined, given: Settings | undefined): void {
  if (!allowed) return
  const chosen = { ...given?.options, agent: given?.agent, cwd: given?.cwd }
  const choices = { ...allowed, agent: allowed.agent || true }
  for (const name of ['agent', 'cwd', ...OPTIONS] as const) {
    if (chosen[name] !== undefined && !permits(choices[name], chosen[name]))
      throw forbidden(choices[name] ? `choose that \`${name}\`` : `set \`${name}\``)
  }
  const field = Object.keys(given?.metadata ?? {}).find((name) => !permits(allowed.metadata ?? true, name))
  if (field !== undefined) throw forbidden(`set the metadata field "${field}"`)
}

/** `options` and `metadata` are replaced whole, so the fields that are the app's are carried over from `before`. */
export function keepingAppsChoices(allowed: Allowed, before: Settings, changes: Settings): Settings {
  const isSwitch = before.agent !== undefined && (changes.agent ?? before.agent) !== before.agent
  if (isSwitch && !allowed.agent) throw forbidden("switch a chat's agent")
  // One agent's model and modes mean nothing to another.
  const options = isSwitch ? { systemPrompt: before.options?.systemPrompt } : before.options
  const isAppsOption = (name: string): boolean => !allowed[name as keyof AgentOptions]
  const isAppsField = (name: string): boolean => !permits(allowed.metadata ?? true, name)
  return {
    ...changes,
    options: changes.options && { ...changes.options, ...only(isAppsOption, options) },
    metadata: changes.metadata && { ...changes.metadata, ...only(isAppsField, before.metadata) },
  }
}

function only(isKept: (name: string) => boolean, fields: Fields = {}): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name, value]) => value !== undefined && isKept(name)))
}

export function checkCommand(allowed: Allowed | undefined, content: Content, commandOf: CommandOf): void {
  if (!allowed || commandOf(content) !== 'command') return
  const name = textOf(content).trim().split(/\s/, 1)[0]!
  if (!permits(allowed.commands ?? ['/compact'], name)) throw forbidden(`use the command ${name.slice(0, 80)}`)
}
