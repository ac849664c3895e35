import { InkfirstError } from '@inkfirst/core'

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
