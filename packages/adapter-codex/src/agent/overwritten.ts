import { sep } from 'node:path'
import { fileOnDisk } from '@inkfirst/adapter-kit/approvals'
import { unifiedDiff } from '@inkfirst/adapter-kit/diff'
import { type PatchedFile, reportedDiff } from '../diff.ts'
import { parseDiff, patched, unpatched } from './apply-diff.ts'

/** Codex's diffs of all that a turn has changed, from before and after one patch. */
export interface TurnDiffs {
  before: string
  after: string
}

/** Whether Codex's report of this file may leave out a text that was overwritten. */
export function mayOverwrite({ kind, movedTo }: PatchedFile): boolean {
  return kind === 'add' || movedTo !== undefined
}

/** The diff of a patch that ran unasked. Its files were written before they could be read, so the turn's diffs are used. */
export function appliedDiff(files: PatchedFile[], turn: TurnDiffs): string {
  const diffOf = (file: PatchedFile): string => {
    const { path, movedTo, body } = file
    const now = !mayOverwrite(file) ? undefined : movedTo ? fileOnDisk(movedTo).text : body
    const lost = now === undefined ? undefined : textBefore(movedTo ?? path, now, turn)
    if (lost === undefined) return reportedDiff([file])
    return movedTo
      ? unifiedDiff(movedTo, undefined, lost, '') + reportedDiff([file])
      : unifiedDiff(path, path, lost, body)
  }
  return files.map(diffOf).join('')
}

/** Goes back to the start of the turn, and then forward to just before the patch. Undefined if there was no file. */
function textBefore(path: string, now: string, turn: TurnDiffs): string | undefined {
  if (!turn.after) return undefined
  const [earlier, latest] = [sectionOf(path, turn.before), sectionOf(path, turn.after)]
  const atStart = latest ? unpatched(now, latest) : now
  if (earlier)
    return earlier.newFileName === '/dev/null' || atStart === undefined ? undefined : patched(atStart, earlier)
  const wasThere = !latest || latest.oldFileName?.slice(2) === latest.newFileName?.slice(2)
  return wasThere ? atStart : undefined
}

/** A turn's diff names files from the repository's root, after `a/` or `b/`. The longest name that fits is the file. */
function sectionOf(path: string, diff: string): ReturnType<typeof parseDiff>[number] | undefined {
  const sections = parseDiff(diff).map((section) => {
    const { oldFileName = '', newFileName = '' } = section
    return { section, name: (newFileName === '/dev/null' ? oldFileName : newFileName).replace(/^[ab]\/+/, '/') }
  })
  const fitting = sections.filter(({ name }) => name && `/${path.replaceAll(sep, '/')}`.endsWith(name))
  return fitting.sort((a, b) => b.name.length - a.name.length)[0]?.section
}
