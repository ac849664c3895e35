import type { AvailableCommand } from '@agentclientprotocol/sdk'
import { Progress, waitAtMost } from '@inkfirst/adapter-kit'
import type { Offers } from '@inkfirst/core'
import type { Launcher } from './launcher.ts'

/** A program lists its commands just after it has opened a session, if it has any. */
const LISTING_MS = 1000

/** Only a running session knows its commands, and an app must be able to refuse one before that. */
export function looksLikeCommand(text: string): boolean {
  return /^\s*\/[^\s/]+(\s|$)/.test(text)
}

export function isCommandAmong(commands: Offers['commands'], text: string): boolean {
  const [word] = text.trim().split(/\s/, 1)
  return looksLikeCommand(text) && commands.some(({ name }) => name.split(' ', 1)[0] === word)
}

/** The slash commands that a running program has listed. */
export class Commands {
  #listed?: Offers['commands']
  readonly #progress = new Progress()

  constructor(private readonly launcher: Launcher) {}

  take(available: AvailableCommand[]): Offers['commands'] {
    const listed = available.map(({ name, description, input }) => ({
      name: name.replace(/^\/?/, '/'),
      description: description || undefined,
      hint: input?.hint,
    }))
    this.#listed = this.launcher.profile.commands?.(listed) ?? listed
    this.#progress.notify()
    return this.#listed
  }

  async list(): Promise<Offers['commands']> {
    if (!this.#listed) await waitAtMost(LISTING_MS, this.#progress.next())
    return (this.#listed ??= [])
  }
}
