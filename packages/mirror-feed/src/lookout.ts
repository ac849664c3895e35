import type { LogChange } from '@inkfirst/core'
import type { Behind, FindBehind } from './behind.ts'

const SOON_MS = 10
const CHATS_AT_ONCE = 32
// A store of files reports every delta. After a look that found only deltas in some chats, the next one comes later.
const QUIET_MS = 100
const QUIET_MS_PER_CHAT = 5
const LONGEST_QUIET_MS = 5000

/** Turns a store's reports of writes, by any host, into the chats that a mirror is behind on. */
export class Lookout {
  readonly #heard = new Set<string>()
  /** The chats whose turn this process's host runs. It reports their lines itself, once they are released. */
  readonly #ownTurns = new Set<string>()
  #looking = Promise.resolve()
  #timer?: NodeJS.Timeout
  #delayMs = SOON_MS
  #isClosed = false

  constructor(
    private readonly findBehind: FindBehind,
    private readonly onBehind: (behind: Behind) => void,
  ) {}

  hear({ id, isWhole, isMinor }: LogChange): void {
    if (isWhole) this.#ownTurns.delete(id)
    else if (isMinor || this.#ownTurns.has(id)) return
    this.#heard.add(id)
    this.#timer ??= setTimeout(() => void this.look(), this.#delayMs).unref()
  }

  setOwnTurn(chat: string, isOwn: boolean): void {
    if (!isOwn) return void this.#ownTurns.delete(chat)
    this.#ownTurns.add(chat)
    this.#heard.delete(chat)
  }

  /** Resolves when all that was heard before the call has been looked at. */
  look(): Promise<void> {
    return (this.#looking = this.#looking.then(() => this.#lookAtHeard()))
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#timer)
  }

  async #lookAtHeard(): Promise<void> {
    const heard = [...this.#heard]
    this.#heard.clear()
    clearTimeout(this.#timer)
    this.#timer = undefined
    let quiet = 0
    for (let at = 0; at < heard.length && !this.#isClosed; at += CHATS_AT_ONCE) {
      const chats = heard.slice(at, at + CHATS_AT_ONCE)
      // If the mirror can't be read, the chats are queued, and that is where a failure is reported and retried.
      const behind = await this.findBehind(chats).catch(() => chats.map((chat) => ({ chat })))
      behind.forEach(this.onBehind)
      quiet += chats.length - behind.length
    }
    if (heard.length > 0)
      this.#delayMs = quiet ? Math.min(QUIET_MS + quiet * QUIET_MS_PER_CHAT, LONGEST_QUIET_MS) : SOON_MS
  }
}
