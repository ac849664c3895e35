interface Round {
  done: Promise<void>
  start: () => void
}

const RESOLVED = Promise.resolve()

/** Decides when to fsync. One is in flight at a time, and the next covers all that came meanwhile. */
export class SyncPolicy {
  #lastStart = performance.now()
  #inFlight = false
  #next?: Round
  /** The fsync that covers the latest structural line, until it succeeds. */
  #required?: Promise<void>
  #idleTimer?: NodeJS.Timeout

  constructor(
    private readonly fsync: () => Promise<void>,
    private readonly intervalMs: number,
    private readonly whenIdle: boolean,
  ) {}

  get awaitingSync(): boolean {
    return this.#required !== undefined
  }

  appended(structural: boolean): void {
    if (structural) this.#required = this.sync()
    else if (!this.#next) this.#syncIfDue()
  }

  synced(): Promise<void> {
    return this.#required ?? RESOLVED
  }

  /** Resolves once everything written so far is on disk. */
  sync(): Promise<void> {
    if (this.#next) return this.#next.done
    let start!: () => void
    const done: Promise<void> = new Promise<void>((resolve) => (start = resolve)).then(() => this.#run(done))
    done.catch(() => {}) // Nobody waits for a timed fsync; the log reports its failure.
    this.#next = { done, start }
    // It begins in a microtask: still this tick, and after the rest of a burst.
    if (!this.#inFlight) start()
    return done
  }

  #syncIfDue(): void {
    const wait = this.#lastStart + this.intervalMs - performance.now()
    if (wait <= 0) void this.sync()
    else if (this.whenIdle) this.#idleTimer ??= setTimeout(() => void this.sync(), wait)
  }

  async #run(done: Promise<void>): Promise<void> {
    clearTimeout(this.#idleTimer)
    this.#idleTimer = undefined
    this.#lastStart = performance.now()
    this.#inFlight = true
    this.#next = undefined
    try {
      await this.fsync()
      if (this.#required === done) this.#required = undefined
    } finally {
      this.#startNext()
    }
  }

  #startNext(): void {
    this.#inFlight = false
    this.#next?.start()
  }
}
