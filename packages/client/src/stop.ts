import type { ChatState } from '@inkfirst/core'
import { pause } from '@inkfirst/core/internal'
import { retryDelay } from './backoff.ts'
import type { Client } from './client.ts'
import { isPassing, unlessSilent } from './errors.ts'

/** About 9 s, if each fails at once. */
const RETRIES = 7

/** One press of Stop. It covers what the page knew of at that moment, and no later turn. */
export class Stop {
  readonly #sends: Set<string>

  constructor(
    private readonly client: Client,
    private readonly chat: string,
    private readonly seen: ChatState | undefined,
    unseen: string[],
  ) {
    const { sends = [], queue = [] } = seen ?? {}
    this.#sends = new Set([...sends.map(([id]) => id), ...queue.map(({ id }) => id), ...unseen])
  }

  /** The first try names no turn, since the page may be behind. */
  async now(): Promise<void> {
    try {
      await this.client.stop(this.chat)
    } catch (error) {
      const knowsNothing = !this.seen && this.#sends.size === 0
      if (!isPassing(error) || knowsNothing) throw error
      await this.again()
    }
  }

  /** Time has passed, so it looks at what runs, and names that turn. */
  async again(): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#stopCovered()
      } catch (error) {
        if (!isPassing(error) || failures >= RETRIES) throw error
        await pause(retryDelay(failures))
      }
    }
  }

  /** It looks again afterwards, since a waiting message may have taken over from the turn that it named. */
  async #stopCovered(): Promise<void> {
    for (let named: ChatState['turn'] | undefined; ;) {
      const { state } = await unlessSilent((signal) => this.client.read(this.chat, { limit: 1 }, signal))
      if (state.turn === named || !this.#covers(state)) return
      named = state.turn
      await this.client.stop(this.chat, { turn: named })
    }
  }

  #covers({ turn, sends, queue }: ChatState): boolean {
    // A turn that the agent opened itself goes with the last message.
    const [last] = sends.at(-1) ?? []
    if (turn === this.seen?.turn || last === undefined || this.#sends.has(last)) return true
    return queue.some(({ id, held }) => !held && this.#sends.has(id))
  }
}
