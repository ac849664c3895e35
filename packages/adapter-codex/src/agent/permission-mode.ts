import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { Fields, InkfirstError } from '@inkfirst/core'
import { z } from 'zod'

const WORDS = {
  approvalPolicy: ['untrusted', 'on-request', 'never'],
  sandbox: ['read-only', 'workspace-write', 'danger-full-access'],
  collaboration: ['plan'],
}
export type Permissions = Partial<Record<keyof typeof WORDS, string>>

/** A mode is one or more of Codex's own words. What it leaves out stays as the user has set it. */
export function parsePermissionMode(mode = ''): Permissions {
  const permissions: Permissions = {}
  for (const word of mode.match(/[^\s,]+/g) ?? []) {
    const setting = (Object.keys(WORDS) as (keyof Permissions)[]).find((name) => WORDS[name].includes(word))
    if (!setting || permissions[setting]) {
      const groups = Object.values(WORDS).map((words) => `(${words.join(', ')})`)
      const advice = `Give at most one word from each of these, with spaces between: ${groups.join(' ')}.`
      throw new InkfirstError('invalid_input', `Codex has no permission mode "${mode}". ${advice}`)
    }
    permissions[setting] = word
  }
  return permissions
}

/** What Codex says a thread runs with. */
export const Running = z.object({
  approvalPolicy: maybe(z.union([z.string(), Fields.transform(() => 'granular')])),
  approvalsReviewer: maybeText,
  sandbox: maybe(z.object({ type: z.string() })),
})
export type Running = z.infer<typeof Running>

/** The mode in Codex's own words. It has `auto_review` if the user's settings let a model answer approvals. */
export function modeInForce(
  { approvalPolicy, approvalsReviewer, sandbox }: Running,
  collaboration?: string,
): string | undefined {
  const sandboxWord = sandbox?.type.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
  const reviewer = approvalsReviewer === 'user' ? undefined : approvalsReviewer
  return [approvalPolicy, sandboxWord, collaboration, reviewer].filter(Boolean).join(' ') || undefined
}
