import { Progress, waitAtMost } from '@inkfirst/adapter-kit'

/** If the stream gives nothing for this long, the call is not in it: it is another SDK call's, or a transform dropped it. */
const QUIET_MS = 3000

/**
 * Keeps a tool from running until its call is journalled. The SDK runs ahead of its stream's reader, and a turn that
 * was continued without knowing of a call would run that tool again.
 */
export class CallGate {
  readonly #journalled = new Set<string>()
  readonly #progress = new Progress()
  /** Counts the parts that were read and those that were journalled, so it is even while the next one is awaited. */
  #moves = 0

  constructor(private readonly signal: AbortSignal) {}

  noteRead(): void {
    this.#moves++
  }

  /** Call it once the host has taken a part's events. `call` is the part's id, if it is a tool call. */
  noteJournalled(call?: string): void {
    this.#moves++
    if (call === undefined) return
    this.#journalled.add(call)
    this.#progress.notify()
  }

  async pass(call: string): Promise<void> {
    while (!this.signal.aborted && !this.#journalled.delete(call)) {
      const before = this.#moves
      await waitAtMost(QUIET_MS, this.#progress.next())
      if (this.#moves === before && before % 2 === 0) break
    }
    // The SDK ignores an error here, so only a promise that never settles keeps the tool from running.
    if (this.signal.aborted) await new Promise(() => {})
  }
}
