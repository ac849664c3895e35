import type { AgentEvent } from '@inkfirst/core'
import { plainText } from '../blocks.ts'
import type { MessageOf } from './messages.ts'

/** Tracks the mode, model and title that Claude Code runs with, and reports those that it changes itself. */
export class Settings {
  #mode?: string
  #title?: string

  /** Each turn begins with an `init`. */
  started({ model, permissionMode }: MessageOf<'system'>): AgentEvent[] {
    this.#mode = permissionMode ?? this.#mode
    return (model ?? permissionMode) ? [{ type: 'in_force', model, permissionMode }] : []
  }

  /** Before the first turn, the mode is only being set up. */
  modeSet(permissionMode: string | undefined): AgentEvent[] {
    if (!permissionMode || this.#mode === undefined || permissionMode === this.#mode) return []
    this.#mode = permissionMode
    return [{ type: 'changed', permissionMode }]
  }

  /** The program also titles a session by itself, so only a `/rename` makes this the chat's title. */
  titled(title: string | undefined): void {
    this.#title = title
  }

  commandRan({ local_command_run: run, message }: MessageOf<'assistant'>): AgentEvent[] {
    if (run?.command === 'rename') {
      const title = this.#title
      this.#title = undefined
      return title ? [{ type: 'changed', title }] : []
    }
    // A command that fails says so only in its text.
    if (!run?.args || !/^Set model to /im.test(plainText(message.content))) return []
    const model = run.command === 'model' ? run.args.trim() : /(?:^|\s)model=(\S+)/.exec(run.args)?.[1]
    return model ? [{ type: 'changed', model }] : []
  }
}
