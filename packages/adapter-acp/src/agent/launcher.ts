import { basename, resolve } from 'node:path'
import { parseInput, timerDelay } from '@inkfirst/core'
import { z } from 'zod'
import type { AcpOptions } from '../options.ts'
import { profileOf } from '../profiles/index.ts'
import type { Launch, Profile } from '../profiles/profile.ts'

const Command = z.object({ command: z.string().min(1), args: z.array(z.string()).optional() })

/** How an agent's program is started, and which program it is. */
export class Launcher {
  profile: Profile
  readonly startMs: number
  #title?: string

  constructor(private readonly options: AcpOptions) {
    this.profile = profileOf(parseInput(Command, options, 'options of an ACP agent').command) ?? {}
    this.startMs = timerDelay('startMs', options.startMs ?? 30_000)
  }

  get label(): string {
    return this.options.label ?? this.profile.label ?? this.#title ?? basename(this.options.command)
  }

  get launch(): Launch {
    const { command, args = [], env = process.env } = this.options
    return {
      // A relative path must not be looked for in the chat's folder.
      command: basename(command) === command ? command : resolve(command),
      args,
      env: this.profile.environment?.(env) ?? env,
    }
  }

  /** Takes what the program says it is, since a command such as `npx` does not tell. */
  recognize(info: { name: string; title?: string } | undefined): void {
    this.#title = info?.title || undefined
    this.profile = profileOf(info?.name ?? '') ?? this.profile
  }
}
