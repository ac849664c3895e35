import type { Peers } from './peers.ts'
import type { ChatHint } from './requests.ts'

const GATHER_MS = 50

/** Passes the hints of this host's chats to the other hosts, since a hint has no line that they could read. */
export class HintRelay {
  readonly #waiting = new Map<string, ChatHint>()

  constructor(private readonly peers: Peers) {}

  send(hint: ChatHint): void {
    if (this.#waiting.size === 0) setTimeout(() => void this.#flush(), GATHER_MS).unref()
    this.#waiting.set(hint.id, hint)
  }

  /** A hint that is lost costs nothing, so failures are ignored. */
  async #flush(): Promise<void> {
    const hints = [...this.#waiting.values()]
    this.#waiting.clear()
    await Promise.allSettled(await this.peers.askAll('hints', hints).catch(() => []))
  }
}
