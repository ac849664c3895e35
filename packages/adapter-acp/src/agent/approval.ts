import { resolve } from 'node:path'
import type { Diff, RequestPermissionRequest } from '@agentclientprotocol/sdk'
import { type FileChange, fileOnDisk, previewChanges, previewCommand } from '@inkfirst/adapter-kit/approvals'
import { hunksBetween } from '@inkfirst/adapter-kit/diff'
import { type Prompt, textOf } from '@inkfirst/core'
import type { Profile, Shell } from '../profiles/profile.ts'
import { type Call, inputOf, isEmpty, nameOf, updatedCall } from '../translator/call.ts'
import { contentIn, diffsIn } from '../translator/content.ts'

type ApprovalPrompt = Extract<Prompt, { kind: 'approval' }>

export interface Approval {
  prompt: ApprovalPrompt
  /** Stands for the files as they were shown. */
  stamp?: string
}

type Shown = Partial<ApprovalPrompt> & Pick<Approval, 'stamp'>

/** What a person is shown of a request to run `call`, against the files as they are now. */
export function approvalOf(request: RequestPermissionRequest, call: Call, profile: Profile, cwd: string): Approval {
  const asked = updatedCall(call, request.toolCall)
  const words = textOf(contentIn(asked.content)) || undefined
  const changes = profile.fileChanges?.(request) ?? changesOf(asked, cwd)
  const shell = profile.shell?.(request, call, cwd)
  const planFile = profile.planFile?.(call)
  const input = { ...inputOf(call), ...(changes.length === 0 && asked.input) }

  const shown = (): Shown => {
    if (shell) return shellShown(shell, cwd)
    if (changes.length > 0) return changesShown(changes, asked, cwd)
    if (planFile) return planShown(fileOnDisk(resolve(cwd, planFile)).text)
    const plan = typeof input.plan === 'string' ? input.plan : words
    if (asked.kind === 'switch_mode') return { plan, reason: undefined }
    // Only the program's own input says all that a call will do. A title may be cut short, and an edit's diff is missing.
    const isExact =
      !isEmpty(asked.input) && !('title' in asked.input) && ['execute', 'fetch', 'other'].includes(asked.kind)
    return { scope: isExact ? `calling ${nameOf(call)} with ${JSON.stringify(input)}` : undefined }
  }
  const { stamp, ...fields } = shown()
  const places = asked.paths.filter((path) => !asked.title.includes(path))
  const text = [asked.title || nameOf(call), ...places].join('\n')
  return { prompt: { kind: 'approval', tool: nameOf(call), input, text, reason: words, ...fields }, stamp }
}

function shellShown({ command, folder }: Shell, cwd: string): Shown {
  if (folder === undefined) return { text: `Run ${command}` }
  const { text = `Run ${command}`, diff, stamp } = previewCommand(command, folder, cwd) ?? {}
  const scope = `running ${command} in ${folder}`
  return { text: folder === cwd ? text : `${text}\nIt runs in ${folder}.`, diff, stamp, scope }
}

function planShown(plan: string): Shown {
  return { text: 'Leave plan mode and carry out this plan', input: {}, plan, stamp: plan }
}

/** A grant for editing covers a call only if its diffs are all that it does. */
function changesShown(changes: FileChange[], { kind, title, paths }: Call, cwd: string): Shown {
  const preview = previewChanges(changes, cwd)
  const changed = changes.flatMap((change) => [change.file.path, ...(change.kind === 'rename' ? [change.to.path] : [])])
  const others = paths.filter((path) => !changed.includes(resolve(cwd, path)))
  if ((kind === 'edit' || kind === 'delete') && others.length === 0) return preview
  return { ...preview, text: [title, preview.text, ...others].filter(Boolean).join('\n'), scope: undefined }
}

function changesOf({ kind, content, paths }: Call, cwd: string): FileChange[] {
  const diffs = diffsIn(content)
  if (kind !== 'delete') return diffs.map((diff) => changeOf(diff, cwd))
  const doomed = new Set([...diffs.map(({ path }) => path), ...paths].map((path) => resolve(cwd, path)))
  return [...doomed].map((path) => ({ kind: 'delete', file: fileOnDisk(path) }))
}

/** A diff should have the file's whole text, but some programs give only the part that they replace. */
function changeOf({ path, oldText, newText }: Diff, cwd: string): FileChange {
  const file = fileOnDisk(resolve(cwd, path))
  const isWhole = !oldText || oldText === file.text
  return isWhole
    ? { kind: 'write', file, after: newText }
    : { kind: 'edit', file, hunks: hunksBetween(oldText, newText) }
}
