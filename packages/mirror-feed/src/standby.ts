import { InkfirstError } from '@inkfirst/core'
import type { Backlog } from './backlog.ts'
import type { FindBehind } from './behind.ts'

const CHATS_AT_ONCE = 32
const FIRST_PAUSE_MS = 15
const LONGEST_PAUSE_MS = 1000
const STALLED_MS = 30_000

/** Works through the backlog while another process feeds the mirror. A chat leaves it once the mirror is seen to have it. */
export class Standby {
  #pauseMs = FIRST_PAUSE_MS
  /** What the last check of the chats that wait longest found, and since when every check has found that. */
  #unchanged?: { found: string; since: number }
  #checking = 0

  constructor(
    private readonly backlog: Backlog,
    private readonly findBehind: FindBehind,
    private readonly onDone: (chat: string) => void,
  ) {}

  /** How many chats it has taken from the backlog just now. */
  get checking(): number {
    return this.#checking
  }

  /** Set while the feeding process seems frozen. */
  get stall(): InkfirstError | undefined {
    if (!this.#unchanged || performance.now() - this.#unchanged.since < STALLED_MS) return undefined
    const message = `Another process feeds this mirror, and has got no further in ${STALLED_MS / 1000} seconds`
    return new InkfirstError('mirror_failed', `${message}. If it is frozen, end it`)
  }

  /** Checks the next few chats. Resolves with how long to wait before the next check. */
  async check(): Promise<number> {
    const [isRetry, chats] = [this.backlog.reason === 'retry', this.backlog.next(CHATS_AT_ONCE)]
    if (chats.length === 0) return this.#nextPause()
    // A chat that is written during the check is queued anew. One that waits to be retried keeps its place.
    if (!isRetry) for (const chat of chats) this.backlog.delete(chat)
    this.#checking = isRetry ? 0 : chats.length
    let waiting = new Set(chats)
    try {
      const behind = await this.findBehind(chats)
      waiting = new Set(behind.map(({ chat }) => chat))
      if (isRetry) this.#noteProgress(waiting.size === chats.length ? JSON.stringify(behind) : undefined)
    } finally {
      this.#checking = 0
      for (const chat of chats) {
        if (waiting.has(chat)) this.backlog.add(chat, 'retry')
        else this.#finish(chat)
      }
    }
    return waiting.size > 0 && this.backlog.reason === 'retry' ? this.#nextPause() : 0
  }

  /** Someone waits for the mirror, so the next checks come quickly. */
  hurry(): void {
    this.#pauseMs = FIRST_PAUSE_MS
  }

  /** There is nothing more to wait for, or this process has taken over. */
  reset(): void {
    this.hurry()
    this.#unchanged = undefined
  }

  #finish(chat: string): void {
    this.backlog.delete(chat, 'retry')
    this.onDone(chat)
  }

  #noteProgress(found: string | undefined): void {
    if (found !== this.#unchanged?.found) this.#unchanged = found ? { found, since: performance.now() } : undefined
  }

  #nextPause(): number {
    const pauseMs = this.#pauseMs
    this.#pauseMs = Math.min(1.5 * pauseMs, LONGEST_PAUSE_MS)
    return pauseMs
  }
}
