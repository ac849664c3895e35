import type { Hint, Update } from '@inkfirst/core'

/** A follower with more than this waiting reads on from the file instead, so a slow one costs no memory. */
const MAX_BACKLOG_BYTES = 1024 * 1024

export type Entries = Update & { type: 'entries' }

/** What one follower has not taken yet. */
export class Inbox {
  /** It must catch up from the file before it can take live entries again. */
  behind = true
  ended = false
  #updates: Update[] = []
  /** Its own copy of the last update, which later entries join. */
  #merged?: Entries
  #bytes = 0
  #wake?: () => void

  /** Followers that keep up get the same object, so that it need be encoded only once. */
  pushEntries(update: Entries, bytes: number): void {
    if (this.behind) return
    if (this.#bytes > MAX_BACKLOG_BYTES) return this.fallBehind()
    this.#bytes += bytes
    if (this.#updates.at(-1)?.type === 'hint') this.#updates.pop()
    const last = this.#updates.at(-1)
    if (last?.type !== 'entries') return this.#push(update)
    if (last !== this.#merged) this.#updates.splice(-1, 1, (this.#merged = { ...last, entries: [...last.entries] }))
    for (const entry of update.entries) this.#merged.entries.push(entry)
    this.#merged.cursor = update.cursor
  }

  pushHint(hint: Hint): void {
    if (this.behind) return
    if (this.#updates.at(-1)?.type === 'hint') this.#updates.pop()
    this.#push({ type: 'hint', hint })
  }

  fallBehind(): void {
    this.behind = true
    this.#updates = []
    this.#bytes = 0
    this.#wake?.()
  }

  end(last?: Update): void {
    this.ended = true
    if (last) this.#updates.push(last)
    this.#wake?.()
  }

  /** Resolves once there is an update to take, or the inbox is behind or ended. */
  arrival(): Promise<void> | undefined {
    if (this.#updates.length > 0 || this.behind || this.ended) return undefined
    return new Promise((resolve) => (this.#wake = resolve))
  }

  take(): Update | undefined {
    this.#bytes = 0
    this.#merged = undefined
    return this.#updates.shift()
  }

  #push(update: Update): void {
    this.#updates.push(update)
    this.#wake?.()
  }
}
