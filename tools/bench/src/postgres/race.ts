import { setTimeout as sleep } from 'node:timers/promises'
import { deferred } from '@inkfirst/core/internal'

/** Starts and stops all the chats of one system together, and counts their acknowledged deltas. */
export class Race {
  isOn = false
  acknowledged = 0
  #waiting = 0
  #start = deferred()
  #allWaiting = deferred()

  constructor(private readonly chats: number) {}

  /** Resolves once every chat waits for the next start. */
  get allWaiting(): Promise<void> {
    return this.#allWaiting.promise
  }

  /** A chat calls it whenever it finds that the race is not on. */
  nextStart(): Promise<void> {
    if (++this.#waiting === this.chats) this.#allWaiting.resolve()
    return this.#start.promise
  }

  /** One chat, which waits for each delta's acknowledgement before it writes the next. It never ends. */
  async chat(write: () => Promise<unknown>): Promise<never> {
    for (;;) {
      if (!this.isOn) await this.nextStart()
      await write()
      this.acknowledged++
    }
  }

  /** The time includes the wait for the deltas that are on their way at the end. */
  async run(ms: number): Promise<{ deltas: number; ms: number }> {
    const start = this.#start
    this.#start = deferred()
    this.#allWaiting = deferred()
    this.#waiting = this.acknowledged = 0
    this.isOn = true
    const began = performance.now()
    start.resolve()
    await sleep(ms)
    this.isOn = false
    await this.allWaiting
    return { deltas: this.acknowledged, ms: performance.now() - began }
  }
}
