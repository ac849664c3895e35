import { resolve } from 'node:path'
import { maybeFlag } from '@inkfirst/adapter-kit'
import { type FileChange, fileOnDisk, type FileOnDisk } from '@inkfirst/adapter-kit/approvals'
import { diffNote, hunksBetween } from '@inkfirst/adapter-kit/diff'
import type { Fields } from '@inkfirst/core'
import { z } from 'zod'
import { notebookChange } from './notebook.ts'
import { replace } from './replacement.ts'

export const FILE_TOOLS = ['Edit', 'Write', 'NotebookEdit']

const BYTE_ORDER_MARK = '\ufeff'
const string = z.string().catch('')
const Input = z.object({ content: string, old_string: string, new_string: string, replace_all: maybeFlag })

export interface PlannedChange {
  change: FileChange
  /** The tool input that makes Claude Code do exactly the change that is shown. */
  input: Fields
}

/** The file that a call writes, if it is a call of a file tool. */
export function targetOf(tool: string, input: Fields, folder: string): FileOnDisk | undefined {
  const path = tool === 'NotebookEdit' ? input.notebook_path : input.file_path
  return FILE_TOOLS.includes(tool) && typeof path === 'string' ? fileOnDisk(resolve(folder, path)) : undefined
}

export function plannedChange(tool: string, input: Fields, file: FileOnDisk): PlannedChange {
  if (tool === 'NotebookEdit') return { change: notebookChange(file, input), input }
  const { content, old_string: old, new_string: fresh } = Input.parse(input)
  if (tool === 'Edit' && old !== '') return plannedEdit(input, file)
  const text = tool === 'Edit' ? fresh : content
  const keepsMark = file.text.startsWith(BYTE_ORDER_MARK) && !text.startsWith(BYTE_ORDER_MARK)
  return { change: { kind: 'write', file, after: keepsMark ? BYTE_ORDER_MARK + text : text }, input }
}

function plannedEdit(input: Fields, file: FileOnDisk): PlannedChange {
  const { old_string, new_string, replace_all: everywhere = false } = Input.parse(input)
  const before = file.text.replaceAll('\r\n', '\n')
  const replaced = replace(before, { old_string, new_string }, everywhere)
  if (!replaced) {
    return { change: { kind: 'edit', file, action: everywhere ? 'Replace every occurrence in' : undefined }, input }
  }
  const { after, count, ...actual } = replaced
  const action = count > 1 ? `Replace ${count} occurrences in` : undefined
  const hunks = hunksKeepingEndings(file.text, before, after)
  return { change: { kind: 'edit', file, action, hunks }, input: { ...input, ...actual } }
}

/** Claude Code edits a text with LF endings, and then puts the file's own endings back. */
function hunksKeepingEndings(onDisk: string, before: string, after: string): string {
  if (onDisk === before) return hunksBetween(before, after)
  if (!/(?<!\r)\n/.test(onDisk)) return hunksBetween(onDisk, after.replace(/\r?\n/g, '\r\n'))
  return (
    diffNote('The file mixes LF and CRLF endings, and a changed line may get either.') + hunksBetween(before, after)
  )
}
