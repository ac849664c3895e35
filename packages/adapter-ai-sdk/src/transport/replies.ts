import type { Driver } from './driver.ts'
import type { Reply } from './reply.ts'

interface Followed {
  reply: Reply
  ended: Promise<void>
}

/**
 * Shows a chat's replies one after another. The SDK has one status for all of its requests, so two at once would each
 * overwrite the other's.
 */
export class Replies {
  readonly #followed: Followed[] = []
  /** Set while the first reply is parked. It resolves when that has been shown to go on, or is left. */
  #parked?: Promise<unknown>

  constructor(
    private readonly driver: Driver,
    private readonly hooks: { untilSent: () => Promise<unknown>; onEnd: () => void },
  ) {}

  get current(): Reply | undefined {
    return this.#followed[0]?.reply
  }

  /** Resolves when the reply that is being shown has ended. */
  async ended(): Promise<void> {
    return this.#followed[0]?.ended
  }

  /** Resolves when a parked reply has been shown to go on, or has ended. */
  async moved(): Promise<void> {
    await this.#parked
  }

  /** Resolves when this reply has ended. A new message ends a turn that was parked, so the wait for that is given up. */
  add(reply: Reply): Promise<void> {
    if (this.#parked) this.current?.leave()
    const earlier = this.#followed.at(-1)?.ended ?? Promise.resolve()
    const show = async (): Promise<void> => {
      try {
        await this.#show(reply)
      } finally {
        reply.leave()
        this.#followed.shift()
        this.hooks.onEnd()
      }
    }
    const ended = earlier.then(show, show)
    this.#followed.push({ reply, ended })
    return ended
  }

  async #show(reply: Reply): Promise<void> {
    await this.driver.show(reply, false)
    while (!reply.isLeft && !reply.failure && (reply.isParked || reply.isStale)) {
      // A send that is on its way may be why the reply moves, and then the reply is left.
      if (!reply.isStale) await (this.#parked = reply.untilNews().then(this.hooks.untilSent))
      this.#parked = undefined
      if (!reply.isLeft) await this.driver.show(reply, true)
    }
  }
}
