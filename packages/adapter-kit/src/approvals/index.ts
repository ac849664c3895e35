// What an approval shows of an action on files.

export { type FileChange, type Preview, previewChanges } from './file-changes.ts'
export { previewCommand } from './file-commands.ts'
export { type FileOnDisk, fileOnDisk } from './file-on-disk.ts'
