import { type AgentEvent, textContent } from '@inkfirst/core'
import type { HookRun, Params } from './messages.ts'

// What Codex says about the user's own settings and hooks.

/** Codex says this at every start on a Linux that lacks the package, and then works as well without it. */
const USES_OWN_SANDBOX = /will use the bundled bubblewrap/

export function settingsNotices({ summary, details, path }: Params<'configWarning'>): AgentEvent[] {
  if (USES_OWN_SANDBOX.test(summary)) return []
  return [{ type: 'notice', text: [summary, details, path && `See ${path}.`].filter(Boolean).join('\n') }]
}

const HOOK_ENDINGS = new Map([
  ['failed', 'failed'],
  ['blocked', 'blocked the action'],
  ['stopped', 'stopped the turn'],
])

/** A hook that ends well and says nothing has no event. What it adds to the model's context is in the history only. */
export function hookEvents({ eventName, status = '', entries }: HookRun, parent: string | undefined): AgentEvent[] {
  const textsOf = (isContext: boolean): string[] =>
    entries.flatMap(({ kind, text }) => ((kind === 'context') === isContext ? text : []))
  const [said, content] = [textsOf(false), textsOf(true).flatMap(textContent)]
  const ending = HOOK_ENDINGS.get(status)
  const name = eventName.replace(/^./, (first) => first.toUpperCase())
  const text = `The ${name} hook ${ending ?? 'says'}${said.length ? `: ${said.join('\n')}` : '.'}`
  const reason = status === 'failed' ? 'error' : 'info'
  return [
    ...(ending || said.length ? [{ type: 'notice', reason, parent, text } as const] : []),
    ...(content.length ? [{ type: 'context', parent, content } as const] : []),
  ]
}
