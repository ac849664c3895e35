import type { Fields } from '@inkfirst/core'
import { z } from 'zod'
import { text } from './lenient.ts'

const Hunk = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
})
const FileChange = z.object({ type: text, filePath: z.string(), content: text, structuredPatch: z.array(Hunk) })

/** The unified diff in the details that Claude Code keeps beside an edit's result. */
export function diffOf(details: unknown): string | undefined {
  if (!(details as Fields | undefined)?.structuredPatch) return undefined
  const change = FileChange.safeParse(details).data
  if (!change) return undefined
  if (change.type === 'create') return replacementDiff(change.filePath, '', change.content ?? '')
  return unified(change.filePath, change.structuredPatch)
}

/** A diff that takes out all of one text and puts in all of another. */
export function replacementDiff(path: string, before: string, after: string): string {
  const marked = (sign: string, body: string): string[] =>
    (body ? body.replace(/\n$/, '').split('\n') : []).map((line) => sign + line)
  const [gone, added] = [marked('-', before), marked('+', after)]
  const sizes = {
    oldStart: Math.min(1, gone.length),
    oldLines: gone.length,
    newStart: Math.min(1, added.length),
    newLines: added.length,
  }
  return unified(path, [{ ...sizes, lines: [...gone, ...added] }])
}

function unified(path: string, hunks: z.infer<typeof Hunk>[]): string {
  const body = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ])
  return [`--- ${path}`, `+++ ${path}`, ...body, ''].join('\n')
}
