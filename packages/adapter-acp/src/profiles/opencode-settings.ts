import { randomBytes } from 'node:crypto'
import { maybeJson } from '@inkfirst/adapter-kit'
import { Fields, InkfirstError } from '@inkfirst/core'
import type { Env } from '../options.ts'

/** Left to itself, OpenCode runs commands and edits files without asking. */
const SAFE_SETTINGS = {
  permission: {
    // As patterns, these leave the user's own patterns in place.
    bash: { '*': 'ask' },
    edit: { '*': 'ask' },
    webfetch: 'ask',
    // The tools of MCP servers are named SERVER_TOOL.
    '*_*': 'ask',
    // It never passes on a subagent's request for approval, so the turn would wait for ever.
    task: 'deny',
  },
  agent: {
    // The rule above would otherwise let plan mode edit.
    plan: { permission: { edit: 'deny' } },
    // The chat has its own title, and making another would send the whole history to a model again.
    title: { disable: true },
  },
  experimental: { continue_loop_on_deny: true },
}

let password: string | undefined

/** The credentials that we give OpenCode. Its commands inherit them, so they are masked too. */
export function ownSecrets(): { OPENCODE_SERVER_PASSWORD: string } {
  return { OPENCODE_SERVER_PASSWORD: (password ??= randomBytes(24).toString('base64url')) }
}

/** Settings that the environment already has in `OPENCODE_CONFIG_CONTENT` win over ours. */
export function safeEnvironment(env: Env): Env {
  const own = Fields.safeParse(maybeJson(env.OPENCODE_CONFIG_CONTENT || '{}')).data
  if (!own)
    throw new InkfirstError(
      'agent_failed',
      'OPENCODE_CONFIG_CONTENT must be a JSON object with no comments, so that the rules for approvals can be added to it.',
    )
  return {
    ...env,
    OPENCODE_CONFIG_CONTENT: JSON.stringify(merged(SAFE_SETTINGS, own)),
    // It also serves its whole API on a local port, which any user of the machine could call.
    OPENCODE_SERVER_PASSWORD: env.OPENCODE_SERVER_PASSWORD || ownSecrets().OPENCODE_SERVER_PASSWORD,
  }
}

function merged(ours: unknown, theirs: unknown): unknown {
  const [base, over] = [Fields.safeParse(ours).data, Fields.safeParse(theirs).data]
  if (!base || !over) return theirs
  return { ...base, ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merged(base[key], value)])) }
}
