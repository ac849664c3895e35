import type { RequestPermissionRequest } from '@agentclientprotocol/sdk'
import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { type FileChange, fileOnDisk } from '@inkfirst/adapter-kit/approvals'
import { z } from 'zod'

const Patched = z.object({ filePath: z.string(), type: maybeText, movePath: maybeText, patch: z.string().catch('') })
const Edit = maybe(z.object({ filepath: maybeText, diff: maybeText, files: maybe(z.array(Patched)) }))

/**
 * What an edit will do, where the request's own diffs don't say. They show a deleted file as an empty one and a moved file
 * only at its new path, and an edit among indented lines has none.
 */
export function openCodeChanges({ toolCall }: RequestPermissionRequest): FileChange[] | undefined {
  const { filepath, diff, files } = Edit.parse(toolCall.rawInput) ?? {}
  if (toolCall.kind !== 'edit') return undefined
  if (files) return files.map(changeOf)
  return filepath && diff && !toolCall.content?.length ? [changeOf({ filePath: filepath, patch: diff })] : undefined
}

function changeOf({ filePath, type, movePath, patch }: z.infer<typeof Patched>): FileChange {
  const file = fileOnDisk(filePath)
  const hunks = /^@@[^]*/m.exec(patch)?.[0] ?? ''
  if (type === 'delete') return { kind: 'delete', file }
  if (movePath) return { kind: 'rename', file, to: fileOnDisk(movePath), hunks }
  if (type !== 'add') return { kind: 'edit', file, hunks }
  const added = hunks.split('\n').filter((line) => line.startsWith('+'))
  return { kind: 'write', file, after: added.map((line) => `${line.slice(1)}\n`).join('') }
}
