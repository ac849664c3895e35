import type { Settings } from '@inkfirst/core/internal'
import { keepingAppsChoices, switchesAgent } from '../allowed.ts'
import { type Caller, stamped } from '../scope.ts'

/** The fields to write when a caller asks for these changes. The chat stays within the caller's scope. */
export function settingsChange({ scope, allowed }: Caller, before: Settings, asked: Settings): Settings {
  // One agent's model and modes mean nothing to another.
  const changes = { ...asked, options: asked.options ?? (switchesAgent(before, asked) ? {} : undefined) }
  const { metadata, ...others } = allowed ? keepingAppsChoices(allowed, before, changes) : changes
  return { ...others, metadata: metadata && stamped(scope, metadata) }
}
