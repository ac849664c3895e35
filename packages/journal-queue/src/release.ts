import type { Batch, Position } from '@inkfirst/core/log'

interface Waiter<S> {
  position: Position<S>
  resolve: (position: Position<S>) => void
  reject: (error: unknown) => void
}

interface Held<S, T> {
  entries: T[]
  position: Position<S>
  /** The fsync that these entries wait for. */
  gate?: Promise<void>
  waiters?: Waiter<S>[]
}

/** Gives written entries to subscribers in order, each only once the fsync ahead of it is done. */
export class Release<S, T> {
  readonly #held: Held<S, T>[] = []
  #subscribers: ((batch: Batch<T>) => void)[] = []
  #flushing = false
  #failure?: { error: unknown }

  constructor(
    public shown: Position<S>,
    private readonly onSubscriberError: (error: unknown) => void,
  ) {}

  get holding(): boolean {
    return this.#held.length > 0
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined
  }

  subscribe(subscriber: (batch: Batch<T>) => void): () => void {
    let active = true
    const guarded = (batch: Batch<T>): void => {
      if (active) subscriber(batch)
    }
    this.#subscribers = [...this.#subscribers, guarded]
    return () => {
      active = false
      this.#subscribers = this.#subscribers.filter((other) => other !== guarded)
    }
  }

  hold(entries: T[], position: Position<S>, gate?: Promise<void>): void {
    const last = this.#held.at(-1)
    if (last && (!gate || gate === last.gate)) {
      for (const entry of entries) last.entries.push(entry)
      last.position = position
      return
    }
    const held: Held<S, T> = { entries, position, gate }
    this.#held.push(held)
    gate?.then(
      () => {
        held.gate = undefined
        this.flush()
      },
      (error: unknown) => this.#fail(error),
    )
  }

  flush(): void {
    // A subscriber may write. What it wrote goes out after the batch in hand has reached everyone.
    if (this.#flushing) return
    this.#flushing = true
    while (this.#held[0] && !this.#held[0].gate) this.#deliver(this.#held.shift()!)
    this.#flushing = false
  }

  /** Resolves with the last position held now, once it is released. */
  caughtUp(): Promise<Position<S>> {
    const last = this.#held.at(-1)
    if (!last) return Promise.resolve(this.shown)
    if (this.#failure) return Promise.reject(this.#failure.error)
    const waiters = (last.waiters ??= [])
    return new Promise((resolve, reject) => waiters.push({ resolve, reject, position: last.position }))
  }

  #deliver({ entries, position, waiters }: Held<S, T>): void {
    this.shown = position
    const batch = { entries, cursor: position.cursor }
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(batch)
      } catch (error) {
        this.#report(error)
      }
    }
    waiters?.forEach((waiter) => waiter.resolve(waiter.position))
  }

  #report(error: unknown): void {
    try {
      this.onSubscriberError(error)
    } catch (second) {
      // Thrown on, it would reach a writer whose write succeeded, and end the release for good.
      console.error(second)
    }
  }

  #fail(error: unknown): void {
    this.#failure ??= { error }
    for (const { waiters } of this.#held) waiters?.forEach((waiter) => waiter.reject(error))
  }
}
