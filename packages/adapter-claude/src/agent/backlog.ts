import { setImmediate as nextTick } from 'node:timers/promises'

/** The SDK calls hooks and asks for permission ahead of the loop that reads its messages. This lets them wait for it. */
export class Backlog {
  #paused: Promise<unknown> = Promise.resolve()

  /** The loop passes all that it waits for through here. */
  pause<T>(wait: Promise<T>): Promise<T> {
    this.#paused = wait
    return wait
  }

  /** Resolves once every message that has come is emitted. */
  readonly catchUp = async (): Promise<void> => {
    for (let awaited; awaited !== this.#paused; await nextTick()) await (awaited = this.#paused)
  }
}
