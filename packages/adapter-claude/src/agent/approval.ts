import { maybeFlag, maybeText } from '@inkfirst/adapter-kit'
import { previewChanges, previewCommand } from '@inkfirst/adapter-kit/approvals'
import type { Fields, Prompt } from '@inkfirst/core'
import { z } from 'zod'
import { plannedChange, targetOf } from './file-tools.ts'

export const SHELL_TOOLS = ['Bash', 'PowerShell', 'Monitor']

export interface Call {
  tool: string
  input: Fields
  /** Claude Code's own words for it. */
  title?: string
  /** Where its shell is, which an earlier `cd` may have moved from the chat's folder. */
  folder?: string
}

export interface Approval {
  prompt: Prompt & { kind: 'approval' }
  /** The input to run if it is allowed. */
  input: Fields
  /** A hash that changes when a file that the prompt shows changes. */
  stamp?: string
}

const Input = z.object({
  command: maybeText,
  file_path: maybeText,
  url: maybeText,
  plan: maybeText,
  dangerouslyDisableSandbox: maybeFlag,
  allowed_domains: z.array(z.string()).catch([]),
})

/** Describes a call against the files as they are now. */
export function approvalOf(call: Call, cwd: string): Approval {
  const { tool, input, folder = cwd } = call
  const asked = { kind: 'approval', tool, input } as const
  const file = targetOf(tool, input, folder)
  if (file) {
    const planned = plannedChange(tool, input, file)
    const { stamp, ...shown } = previewChanges([planned.change], cwd)
    return { prompt: { ...asked, ...shown }, input: planned.input, stamp }
  }
  const { command, file_path: path, url, plan } = Input.parse(input)
  if (tool === 'ExitPlanMode') return { prompt: { ...asked, text: 'Leave plan mode and start the work', plan }, input }
  if (SHELL_TOOLS.includes(tool) && command) return commandApproval(call, command, cwd)
  const subject = tool.startsWith('mcp__') ? undefined : (path ?? url)
  const text = call.title ?? (subject ? `${tool}: ${subject}` : `Use ${tool}`)
  return { prompt: { ...asked, text, scope: toolScope(call) }, input }
}

function commandApproval({ tool, input, folder }: Call, command: string, cwd: string): Approval {
  const { dangerouslyDisableSandbox: isUnsandboxed, allowed_domains: hosts } = Input.parse(input)
  const access = `${isUnsandboxed ? ' outside the sandbox' : ''}${hosts.length ? ` with access to ${hosts.join(', ')}` : ''}`
  const place = `${folder === undefined || folder === cwd ? '' : ` in ${folder}`}${access}`
  const preview = tool === 'Bash' && folder ? previewCommand(command, folder, cwd) : undefined
  const text = preview && !place ? preview.text : `${preview ? `${preview.text}\n` : ''}${tool}${place}: ${command}`
  const scope = folder && `${tool} in ${folder}${access}: ${command}`
  return { prompt: { kind: 'approval', text, tool, input, diff: preview?.diff, scope }, input, stamp: preview?.stamp }
}

function toolScope({ tool, input }: Call): string {
  const { file_path: path, url } = Input.parse(input)
  if (tool.startsWith('mcp__') || tool === 'WebSearch') return `any use of ${tool}`
  if (tool === 'WebFetch' && url && URL.canParse(url)) return `fetching from ${new URL(url).origin}`
  return `${tool}: ${tool === 'Read' && path ? path : JSON.stringify(input)}`
}
