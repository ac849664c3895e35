import type { Store } from '@inkfirst/core'

const CHECK_MS = 2000

/**
 * Watches over the turns that other processes run, for as long as someone here observes them. A process that dies writes
 * nothing, so only asking the store shows it. Meanwhile this keeps the process alive, as an agent of its own would.
 */
export class OtherOwners {
  readonly #running = new Set<string>()
  #timer?: NodeJS.Timeout

  constructor(
    private readonly store: Store,
    private readonly isObserved: (id: string) => boolean,
    private readonly onGone: (id: string) => void,
  ) {}

  note(id: string, isRunning: boolean): void {
    if (isRunning) this.#running.add(id)
    else this.#running.delete(id)
    if (this.#running.size > 0) this.#timer ??= setInterval(() => void this.#check(), CHECK_MS)
    else this.close()
  }

  close(): void {
    clearInterval(this.#timer)
    this.#timer = undefined
  }

  async #check(): Promise<void> {
    for (const id of Array.from(this.#running)) {
      if (!this.#timer) return
      const isObserved = this.isObserved(id)
      if (isObserved && (await this.store.hasWriter?.(id).catch(() => false))) continue
      this.note(id, false)
      if (isObserved) this.onGone(id)
    }
  }
}
