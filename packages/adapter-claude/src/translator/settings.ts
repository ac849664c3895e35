import type { AgentEvent } from '@inkfirst/core'
import { plainText } from '../blocks.ts'
import type { MessageOf } from './messages.ts'

/** Tracks the mode, model, effort and title that Claude Code runs with, and reports those that it changes itself. */
export class Settings {
  #mode?: string
  #title?: string
  /** The modes that Claude Code was told to take, and has yet to report. */
  readonly #expected: string[] = []

  expectMode(mode: string): void {
    if (mode !== (this.#expected.at(-1) ?? this.#mode)) this.#expected.push(mode)
  }

  /** Each turn begins with an `init`. */
  started({ model, permissionMode }: MessageOf<'system'>): AgentEvent[] {
    this.#mode = permissionMode ?? this.#mode
    if (this.#expected[0] === permissionMode) this.#expected.shift()
    return (model ?? permissionMode) ? [{ type: 'in_force', model, permissionMode }] : []
  }

  /** Before the first turn, the mode is only being set up. */
  modeSet(permissionMode: string | undefined): AgentEvent[] {
    if (!permissionMode) return []
    const wasExpected = this.#expected.splice(0, this.#expected.indexOf(permissionMode) + 1).length > 0
    if (this.#mode === undefined || permissionMode === this.#mode) return []
    this.#mode = permissionMode
    return wasExpected ? [] : [{ type: 'changed', permissionMode }]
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
    const said = plainText(message.content)
    const effort = run?.command === 'effort' && /^(?:Set effort level|Effort level set) to (\w+)/.exec(said)?.[1]
    if (effort) return [{ type: 'changed', effort }]
    if (!run?.args || !/^Set model to /im.test(said)) return []
    const model = run.command === 'model' ? run.args.trim() : /(?:^|\s)model=(\S+)/.exec(run.args)?.[1]
    return model ? [{ type: 'changed', model }] : []
  }
}
