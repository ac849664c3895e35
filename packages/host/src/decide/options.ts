import { type Agent, type AgentOptions, type ChatState, InkfirstError } from '@inkfirst/core'
import { InForce, type Settings } from '@inkfirst/core/internal'
import { switchesAgent } from '../allowed.ts'
import type { Draft } from './draft.ts'

const WORDS = { model: 'Model', permissionMode: 'Mode', effort: 'Effort' } satisfies Record<keyof InForce, string>

/** Writes a caller's changes to a quiet chat. Its next turn starts a new session with them. */
export function changeSettings(draft: Draft, changes: Settings): void {
  const before = draft.state.settings
  draft.add({ type: 'settings', ...changes })
  if (changes.options && !switchesAgent(before, changes)) markChange(draft, before.options, changes.options)
}

/** Writes a caller's changes to a chat that is working. Its session goes on, so it must be able to take them. */
export function changeWhileWorking(draft: Draft, changes: Settings, agent: () => Agent): void {
  const before = draft.state.settings
  const { agent: name = before.agent, cwd = before.cwd, options = before.options ?? {}, ...others } = changes
  const changed = differing(before.options, options)
  const canTake = changed.every((option) => agent().changes?.some((known) => known === option))
  if (name !== before.agent || cwd !== before.cwd || !canTake) throw busyError()
  draft.add({ type: 'settings', ...others, ...(changed.length > 0 ? { options, live: true } : {}) })
  markChange(draft, before.options, options)
}

/** Writes what the program changed itself. */
export function recordChange(draft: Draft, change: InForce & { title?: string }): void {
  const before = optionsInForce(draft.state)
  draft.add({ type: 'changed', ...change })
  markChange(draft, before, optionsInForce(draft.state))
}

export function busyError(): InkfirstError {
  return new InkfirstError('busy', 'The chat is working. Stop it, or wait until it is idle')
}

function optionsInForce({ settings, inForce }: ChatState): AgentOptions {
  return { ...settings.options, ...inForce }
}

/** A chat with no messages has no transcript to mark. */
function markChange(draft: Draft, before: AgentOptions | undefined, after: AgentOptions): void {
  const names = InForce.keyof().options.filter((name) => before?.[name] !== after[name])
  if (names.length === 0 || draft.state.last === null) return
  const changed = Object.fromEntries(names.map((name) => [name, after[name] ?? '']))
  const text = names.map((name) => `${WORDS[name]} changed to ${after[name] ?? 'the default'}.`).join(' ')
  draft.add({ type: 'notice', reason: 'info', text, changed })
}

function differing(a: AgentOptions = {}, b: AgentOptions): string[] {
  const names = Object.keys({ ...a, ...b }) as (keyof AgentOptions)[]
  return names.filter((name) => a[name] !== b[name])
}
