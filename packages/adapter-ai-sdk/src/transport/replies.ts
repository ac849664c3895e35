import type { Driver } from './driver.ts'
import type { Reply } from './reply.ts'

export interface RepliesHooks {
  untilSent: () => Promise<unknown>
  replyTo: (send: string) => Reply
  onEnd: () => void
}

/**
 * Shows a chat's replies one after another. The SDK has one status for all of its requests, so two at once would each
 * overwrite the other's.
 */
export class Replies {
  /** The reply that is being shown, and those that are to be. */
  readonly #replies: Reply[] = []
  readonly #ends = new WeakMap<Reply, Promise<void>>()
  /** Set while the first reply is parked. It resolves when that has been shown to go on, or is left. */
  #parked?: Promise<unknown>

  constructor(
    private readonly driver: Driver,
    private readonly hooks: RepliesHooks,
  ) {}

  get current(): Reply | undefined {
    return this.#replies[0]
  }

  /** Resolves when the reply that is being shown has ended. */
  async ended(): Promise<void> {
    return this.current && this.#ends.get(this.current)
  }

  /** Resolves when a parked reply has been shown to go on, or has ended. */
  async moved(): Promise<void> {
    await this.#parked
  }

  /**
   * Resolves when this reply has ended. A new message usually ends a turn that was parked, so the wait for that is given up.
   * If it did not, the new reply finds that turn ahead of it.
   */
  add(reply: Reply): Promise<void> {
    if (this.#parked) this.current?.leave()
    const last = this.#replies.at(-1)
    const show = (): Promise<void> => this.#show(reply)
    this.#ends.set(reply, Promise.resolve(last && this.#ends.get(last)).then(show, show))
    this.#replies.push(reply)
    return this.#ends.get(reply)!
  }

  async #show(reply: Reply): Promise<void> {
    try {
      await this.driver.show(reply, false)
      while (!reply.isLeft && !reply.failure && (reply.isParked || reply.isStale || reply.ahead !== undefined)) {
        if (reply.ahead !== undefined) await this.#showAhead(reply, reply.ahead)
        // A send that is on its way may be why the reply moves, and then the reply is left.
        else if (!reply.isStale) await (this.#parked = reply.untilNews().then(this.hooks.untilSent))
        this.#parked = undefined
        if (!reply.isLeft) await this.driver.show(reply, true)
      }
    } finally {
      reply.leave()
      this.#replies.shift()
      this.hooks.onEnd()
    }
  }

  #showAhead(waiting: Reply, send: string): Promise<void> {
    waiting.ahead = undefined
    const reply = this.hooks.replyTo(send)
    this.#replies.unshift(reply)
    this.#ends.set(reply, this.#show(reply))
    return this.#ends.get(reply)!
  }
}
