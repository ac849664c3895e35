import type { Store } from '@inkfirst/core'

const CHECK_MS = 2000

/**
 * Keeps the process alive while someone here observes a turn that another process runs, as an agent of its own would.
 * The store reports the chats of a host that dies, but not of other writers, so this also asks after one chat at a time.
 */
export class OtherOwners {
  readonly #running = new Set<string>()
  #timer?: NodeJS.Timeout

  constructor(
    private readonly store: Store,
    private readonly isObserved: (id: string) => boolean,
    private readonly onGone: (id: string) => void,
  ) {}

  get running(): string[] {
    return [...this.#running]
  }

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
    for (const id of this.#running) if (!this.isObserved(id)) this.note(id, false)
    const [id] = this.#running
    if (id === undefined) return
    this.#running.delete(id)
    this.#running.add(id)
    if (!(await this.store.hasWriter?.(id).catch(() => true)) && this.#timer) this.onGone(id)
  }
}
