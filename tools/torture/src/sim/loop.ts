/** As much of Node's `Timeout` as the packages use. */
export class Timer {
  due = 0
  #isCleared = false

  constructor(
    private readonly loop: Loop,
    readonly run: () => void,
    readonly ms: number,
    readonly repeats = false,
  ) {}

  refresh(): this {
    this.loop.cancel(this)
    if (!this.#isCleared) this.loop.add(this)
    return this
  }

  clear(): void {
    this.#isCleared = true
    this.loop.cancel(this)
  }

  unref(): this {
    return this
  }
}

/** An event loop in made-up time, where waiting costs nothing and nothing depends on the machine's speed. */
export class Loop {
  now = 0
  /** The next is last. */
  #timers: Timer[] = []

  after(ms: number, run: () => void, repeats = false): Timer {
    return this.add(new Timer(this, run, ms, repeats))
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve))
  }

  add(timer: Timer): Timer {
    timer.due = this.now + timer.ms
    this.#timers.splice(this.#timers.findLastIndex(({ due }) => due > timer.due) + 1, 0, timer)
    return timer
  }

  cancel(timer: Timer): void {
    const index = this.#timers.indexOf(timer)
    if (index >= 0) this.#timers.splice(index, 1)
  }

  /** Whatever was waiting never goes on, as when a process dies. */
  clear(): void {
    this.#timers = []
  }

  async runUntil(isOver: () => boolean, limitMs: number): Promise<void> {
    const deadline = this.now + limitMs
    for (;;) {
      // From a microtask, `nextTick` comes after all the others.
      await new Promise((resolve) => process.nextTick(resolve))
      if (isOver()) return
      const timer = this.#timers.pop()
      if (!timer || timer.due > deadline) throw new Error('It hangs')
      this.now = timer.due
      if (timer.repeats) this.add(timer)
      timer.run()
    }
  }
}
