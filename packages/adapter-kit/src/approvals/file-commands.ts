import { basename, join, resolve } from 'node:path'
import { type FileChange, type Preview, previewChanges } from './file-changes.ts'
import { type FileOnDisk, fileOnDisk } from './file-on-disk.ts'

/** A word that no shell expands: plain characters, or a quoted text with nothing special in it. */
const WORD = /[\p{L}\p{N}_./+,:@-]+|'[^'\n]+'|"[^"\n$`\\!]+"/gu
const PLAIN_COMMAND = new RegExp(`^(rm|mv)( +(${WORD.source}))+$`, 'u')
/** Each file is read and shown whole, in one line of the journal. */
const MOST_FILES = 20
const MOST_CHARACTERS = 4 * 1024 * 1024

/**
 * Previews a plain `rm` or `mv` of files that will run in `folder`. For any other command, or if its effect is in
 * doubt, this returns `undefined`: show the command's own text then.
 *
 * @example
 * previewCommand('rm notes.txt', cwd, cwd)?.text // Delete notes.txt
 */
export function previewCommand(command: string, folder: string, cwd: string): Preview | undefined {
  if (!PLAIN_COMMAND.test(command.trim())) return undefined
  const [program, ...words] = command.match(WORD)!.map((word) => word.replace(/^(["'])(.*)\1$/, '$2'))
  const paths = words[0] === '-f' ? words.slice(1) : words
  // An option, a `..` after a link and a final slash can each change what is acted on.
  const isDoubtful = (path: string): boolean => /^-|(^|\/)\.\.(\/|$)|\/\.?$/.test(path)
  if (paths.length === 0 || paths.length > MOST_FILES || paths.some(isDoubtful)) return undefined
  const files = paths.map((path) => fileOnDisk(resolve(folder, path)))
  if (files.reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS) return undefined
  const changes = program === 'rm' ? deletions(files) : renaming(files)
  return changes && previewChanges(changes, cwd)
}

function deletions(files: FileOnDisk[]): FileChange[] | undefined {
  return files.every((file) => file.isLink || isFile(file))
    ? files.map((file) => ({ kind: 'delete', file }))
    : undefined
}

function renaming([file, target, ...others]: FileOnDisk[]): FileChange[] | undefined {
  if (!file || !target || others.length > 0 || !isFile(file)) return undefined
  const to = target.kind === 'folder' ? fileOnDisk(join(target.path, basename(file.path))) : target
  const isFree = to.kind === 'missing' && !to.isLink
  return (isFree || isFile(to)) && to.landing !== file.landing ? [{ kind: 'rename', file, to, hunks: '' }] : undefined
}

function isFile({ kind, isLink }: FileOnDisk): boolean {
  return !isLink && (kind === 'text' || kind === 'opaque')
}
