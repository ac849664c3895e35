import { readFileSync } from 'node:fs'
import type { Settings } from '@anthropic-ai/claude-agent-sdk'
import { errorInfo, Fields, InkfirstError } from '@inkfirst/core'
import { maybeJson } from '@inkfirst/adapter-kit'
import type { ClaudeChatOptions, ClaudeOptions } from './options.ts'
import { FLAGS, OURS, PASSED, REFUSED, REFUSED_SETTINGS, SUBAGENT_MODES } from './passed-options.ts'
import { type Env, HOME_VARIABLES } from './stored-sessions.ts'

const KNOWN = new Set<string>([...OURS, ...PASSED, 'continues', 'forChat'])
const WHOLE_AGENT = "it is the same for all chats, so `forChat` can't give it"
const HOME = "it would move Claude Code's files to where deleting a chat does not look. Set it in the agent's `env`"

/** Throws for an option that Inkfirst must own, or does not know. */
export function checkOptions(options: ClaudeOptions): void {
  refuseAny(options, REFUSED)
  for (const name of namesIn(options)) if (!KNOWN.has(name)) refuse(name, 'there is no such option')
  for (const flag of namesIn(options.extraArgs))
    if (!FLAGS.some((known) => known === flag))
      refuse(`extraArgs.${flag}`, `it could override Inkfirst's own flags. These are passed: ${FLAGS.join(', ')}`)
  for (const [name, agent] of Object.entries(options.agents ?? {})) {
    refuseAny(agent, { initialPrompt: 'the journal would lack that message' }, `agents.${name}.`)
    if (agent.permissionMode && !SUBAGENT_MODES.includes(agent.permissionMode))
      refuse(
        `agents.${name}.permissionMode`,
        `${agent.permissionMode} could be laxer than the mode that the chat shows`,
      )
  }
  if (typeof options.settings === 'object') checkSettings(options.settings, 'settings.')
  if (options.managedSettings) checkSettings(options.managedSettings, 'managedSettings.')
}

/** The same for what `forChat` returned. `env` is the agent's. */
export function checkChatOptions(options: ClaudeChatOptions, env: Env): void {
  if (typeof options !== 'object' || options === null || options instanceof Promise)
    refuse('forChat', 'it must return an object of options, and not a promise')
  refuseAny(options, { executable: WHOLE_AGENT, continues: WHOLE_AGENT, forChat: WHOLE_AGENT })
  checkOptions(options)
  const merged = { ...env, ...options.env }
  for (const name of HOME_VARIABLES) if (merged[name] !== env[name]) refuse(`env.${name}`, HOME)
}

/** Settings are read here and not by the program, so that a file's are checked and masked too. */
export function readSettings(settings: ClaudeOptions['settings'] = {}): Settings {
  if (typeof settings !== 'string') return settings
  let text = settings
  try {
    if (!settings.trimStart().startsWith('{')) text = readFileSync(settings, 'utf8')
  } catch (error) {
    refuse('settings', `its file can't be read (${errorInfo(error).message})`)
  }
  const read: Settings = Fields.safeParse(maybeJson(text)).data ?? refuse('settings', 'it is not a JSON object')
  checkSettings(read, 'settings.')
  return read
}

function checkSettings(settings: Settings, path: string): void {
  refuseAny(settings, REFUSED_SETTINGS, path)
  refuseAny(settings.permissions, { defaultMode: 'the option `permissionMode` sets it' }, `${path}permissions.`)
  refuseAny(settings.env, Object.fromEntries(HOME_VARIABLES.map((name) => [name, HOME])), `${path}env.`)
}

function refuseAny(given: object | undefined, reasons: Record<string, string>, path = ''): void {
  for (const name of namesIn(given)) if (Object.hasOwn(reasons, name)) refuse(path + name, reasons[name]!)
}

function namesIn(given: object | undefined): string[] {
  return Object.entries(given ?? {}).flatMap(([name, value]) => (value === undefined ? [] : name))
}

function refuse(name: string, reason: string): never {
  throw new InkfirstError('invalid_input', `claudeAgent refuses the option \`${name}\`: ${reason}.`)
}
