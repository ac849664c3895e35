import type { Offers } from '@inkfirst/core'

const MOST_FOLDERS = 100

/** What an agent has learnt from its program's sessions, for those that come later. */
export class Knowledge {
  readonly #commands = new Map<string, Offers['commands']>()
  readonly #windows = new Map<string | undefined, number>()

  /** A folder can have commands of its own. */
  noteCommands(cwd: string, commands: Offers['commands']): void {
    this.#commands.delete(cwd)
    this.#commands.set(cwd, commands)
    if (this.#commands.size > MOST_FOLDERS) this.#commands.delete(this.#commands.keys().next().value!)
  }

  commandsIn(cwd: string): Offers['commands'] | undefined {
    return this.#commands.get(cwd)
  }

  noteWindow(model: string | undefined, tokens: number): void {
    // No history can be fitted to less.
    if (tokens >= 1000) this.#windows.set(model, tokens)
  }

  windowOf(model: string | undefined): number | undefined {
    return this.#windows.get(model)
  }
}
