import { diffHeader, unifiedDiff } from '@inkfirst/adapter-kit/diff'

/** One file's part of a patch, as Codex reports it. */
export interface PatchedFile {
  path: string
  kind: string
  movedTo?: string
  /** Hunks for an update, and the file's whole text for an `add` or a `delete`. */
  body: string
}

/** The diff as Codex tells it, which lacks the old text of a file that an `add` or a move overwrites. */
export function reportedDiff(files: PatchedFile[]): string {
  return files.map(fileDiff).join('')
}

export function hunksOf({ body }: PatchedFile): string {
  return body.replace(/\n\nMoved to: .*$/, '')
}

function fileDiff(file: PatchedFile): string {
  const { path, kind, movedTo = path, body } = file
  if (kind === 'add') return unifiedDiff(undefined, path, '', body)
  if (kind === 'delete') return unifiedDiff(path, undefined, body, '')
  return diffHeader(path, movedTo) + hunksOf(file)
}
