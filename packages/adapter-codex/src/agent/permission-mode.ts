import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { Fields, InkfirstError } from '@inkfirst/core'
import { z } from 'zod'

export const PLAN = 'plan'
/** Codex's word for not planning. By itself it leaves all to the user's settings. */
const NO_PLAN = 'default'
/** An approved plan leads here. It can be carried out, and nothing changes unasked, whatever mode the chat had before. */
export const ASK_FIRST = { id: 'untrusted workspace-write', label: 'Ask first' }

/** Each list goes from strict to lax. */
const WORDS = {
  approvalPolicy: ['untrusted', 'on-request', 'never'],
  sandbox: ['read-only', 'workspace-write', 'danger-full-access'],
  collaboration: [PLAN, NO_PLAN],
}
const SETTINGS = Object.keys(WORDS) as (keyof typeof WORDS)[]
export type Permissions = Partial<Record<keyof typeof WORDS, string>>

/** Codex's own plan mode only asks the model to change nothing. In this one it can't, and can't ask to. */
const PLANNING: Permissions = { approvalPolicy: 'never', sandbox: 'read-only', collaboration: PLAN }

/** A mode is one or more of Codex's own words. What it leaves out stays as the user has set it. */
export function parsePermissionMode(mode = ''): Permissions {
  const permissions: Permissions = {}
  for (const word of mode.match(/[^\s,]+/g) ?? []) {
    const setting = SETTINGS.find((name) => WORDS[name].includes(word))
    if (!setting || permissions[setting]) {
      const groups = Object.values(WORDS).map((words) => `(${words.join(', ')})`)
      const advice = `Give at most one word from each of these, with spaces between: ${groups.join(' ')}.`
      throw new InkfirstError('invalid_input', `Codex has no permission mode "${mode}". ${advice}`)
    }
    permissions[setting] = word
  }
  return permissions.collaboration === PLAN ? PLANNING : { ...permissions, collaboration: undefined }
}

/** What Codex says a thread runs with. */
export const Running = z.object({
  approvalPolicy: maybe(z.union([z.string(), Fields.transform(() => 'granular')])),
  approvalsReviewer: maybeText,
  sandbox: maybe(z.object({ type: z.string() })),
})
export type Running = z.infer<typeof Running>

/** The mode in Codex's own words. It has `auto_review` if the user's settings let a model answer approvals. */
export function modeInForce(running: Running, asked: Permissions): string | undefined {
  if (asked.collaboration) return PLAN
  const { approvalPolicy, sandbox } = permissionsOf(running)
  const reviewer = running.approvalsReviewer === 'user' ? undefined : running.approvalsReviewer
  return [approvalPolicy, sandbox, reviewer].filter(Boolean).join(' ') || undefined
}

/** Whether a thread that was started with `asked` may allow what `next` does not. What is not known counts as stricter. */
export function mayBeStricter(next: Permissions, asked: Permissions, running: Running): boolean {
  if (asked.collaboration || next.collaboration) return !asked.collaboration
  const now = permissionsOf(running)
  return SETTINGS.some((name) => {
    const [from, to] = [now[name], next[name]].map((word) => WORDS[name].indexOf(word ?? ''))
    return next[name] !== asked[name] && (from! < 0 || to! < from!)
  })
}

function permissionsOf({ approvalPolicy, sandbox }: Running): Permissions {
  return { approvalPolicy, sandbox: sandbox?.type.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`) }
}
