import { type Seen, Stop, type StopTarget } from './stop.ts'

/** Keeps one chat's sends and Stops in the order in which the user made them. */
export class SendOrder {
  #last: Promise<unknown> = Promise.resolve()
  readonly #pending = new Set<{ id: string; retries: AbortController }>()

  constructor(private readonly target: StopTarget) {}

  /** The ids of the sends that are waiting or under way. */
  get pending(): string[] {
    return [...this.#pending].map(({ id }) => id)
  }

  /** Calls `deliver` once all earlier sends and Stops are answered. Its signal aborts when it must try no more. */
  send<T>(id: string, deliver: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const send = { id, retries: new AbortController() }
    this.#pending.add(send)
    const sent = this.#last.then(() => deliver(send.retries.signal)).finally(() => this.#pending.delete(send))
    this.#last = Promise.allSettled([sent])
    return sent
  }

  /** Ends the retries of one send. */
  cancel(id: string): void {
    for (const send of this.#pending) if (send.id === id) send.retries.abort()
  }

  /** Posts Stop at once, and ends the retries of every earlier send. `seen` is what the page knows of the chat. */
  stop(seen: Seen): Promise<void> {
    const stop = new Stop(this.target, { ...seen, sends: [...seen.sends, ...this.pending] })
    for (const { retries } of this.#pending) retries.abort()
    const first = stop.now()
    // Stop may overtake a message that is on its way, so it is repeated after that message's answer.
    const last = this.#pending.size > 0 ? this.#last.then(() => stop.again()) : first
    this.#last = Promise.allSettled([this.#last, first, last])
    return last
  }
}
