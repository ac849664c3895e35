import type { HookCallback, Options } from '@anthropic-ai/claude-agent-sdk'
import { type FileOnDisk, previewChanges } from '@inkfirst/adapter-kit/approvals'
import type { AgentEventOf, Fields } from '@inkfirst/core'
import { SHELL_TOOLS } from './approval.ts'
import { FILE_TOOLS, targetOf } from './file-tools.ts'

interface Watched {
  folder: string
  before?: FileOnDisk
  diff?: string
}

/**
 * Learns through hooks what Claude Code's messages leave out: the folder that a command runs in, and an edit's exact
 * diff. The diff that the program reports has other tabs and line endings than the file, and a notebook has none.
 */
export class ToolWatch {
  readonly #calls = new Map<string, Watched>()

  get hooks(): Options['hooks'] {
    return {
      PreToolUse: [{ matcher: [...FILE_TOOLS, ...SHELL_TOOLS].join('|'), hooks: [this.#note] }],
      PostToolUse: [{ matcher: FILE_TOOLS.join('|'), hooks: [this.#note] }],
    }
  }

  folderOf(key: string): string | undefined {
    return this.#calls.get(key)?.folder
  }

  /** Ends the watch on a call, and gives its result the diff that was seen. */
  finish(result: AgentEventOf<'tool_result'>): AgentEventOf<'tool_result'> {
    const diff = this.#calls.get(result.key)?.diff ?? result.diff
    this.#calls.delete(result.key)
    return { ...result, diff }
  }

  readonly #note: HookCallback = async (hook) => {
    if (hook.hook_event_name !== 'PreToolUse' && hook.hook_event_name !== 'PostToolUse') return {}
    const { tool_use_id: key, cwd: folder } = hook
    const file = targetOf(hook.tool_name, hook.tool_input as Fields, folder)
    const call = this.#calls.get(key)
    if (hook.hook_event_name === 'PreToolUse') this.#calls.set(key, { folder, before: file })
    else if (file?.kind === 'text' && call?.before?.path === file.path) {
      call.diff = previewChanges([{ kind: 'write', file: call.before, after: file.text }], folder).diff
    }
    return {}
  }
}
