/** Runs the tasks of one key one after another. */
export class Lanes {
  readonly #tails = new Map<string, Promise<unknown>>()

  /** The keys that have a task running. */
  get busy(): string[] {
    return [...this.#tails.keys()]
  }

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = (this.#tails.get(key) ?? Promise.resolve()).then(task)
    const leave = (): boolean => this.#tails.get(key) === tail && this.#tails.delete(key)
    const tail: Promise<unknown> = result.then(leave, leave)
    this.#tails.set(key, tail)
    return result
  }
}
