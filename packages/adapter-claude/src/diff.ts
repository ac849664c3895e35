import { maybeText } from '@inkfirst/adapter-kit'
import { diffHeader, formatHunks, unifiedDiff } from '@inkfirst/adapter-kit/diff'
import type { Fields } from '@inkfirst/core'
import { z } from 'zod'

const Hunk = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
})
const FileChange = z.object({
  type: maybeText,
  filePath: z.string(),
  content: maybeText,
  structuredPatch: z.array(Hunk),
})

/** The unified diff in the details that Claude Code keeps beside an edit's result. */
export function diffOf(details: unknown): string | undefined {
  if (!(details as Fields | undefined)?.structuredPatch) return undefined
  const change = FileChange.safeParse(details).data
  if (!change) return undefined
  const { type, filePath: path, content = '', structuredPatch } = change
  if (type === 'create') return unifiedDiff(undefined, path, '', content)
  return diffHeader(path, path) + formatHunks(structuredPatch)
}
