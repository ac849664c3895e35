import { resolve } from 'node:path'
import {
  type FileChange,
  fileOnDisk,
  type FileOnDisk,
  type Preview,
  previewChanges,
} from '@inkfirst/adapter-kit/approvals'
import { hunksBetween } from '@inkfirst/adapter-kit/diff'
import { hunksOf, type PatchedFile } from '../diff.ts'
import { parseDiff, patched } from './apply-diff.ts'

/** What a patch will do to the files as they are now. */
export function previewPatch(files: PatchedFile[], cwd: string): Preview {
  return previewChanges(
    files.map((file) => changeOf(file, cwd)),
    cwd,
  )
}

function changeOf(reported: PatchedFile, cwd: string): FileChange {
  const { path, kind, movedTo, body } = reported
  const file = fileOnDisk(resolve(cwd, path))
  if (kind === 'add') return { kind: 'write', file, after: body }
  if (kind === 'delete') return { kind: 'delete', file }
  const hunks = withContext(hunksOf(reported), file)
  return movedTo
    ? { kind: 'rename', file, to: fileOnDisk(resolve(cwd, movedTo)), hunks }
    : { kind: 'edit', file, hunks }
}

/** Codex's own hunks are true to the file, but have only one line of context. */
function withContext(hunks: string, file: FileOnDisk): string {
  const [patch] = parseDiff(hunks)
  const after = patch && file.kind === 'text' ? patched(file.text, patch) : undefined
  return after === undefined ? hunks : hunksBetween(file.text, after)
}
