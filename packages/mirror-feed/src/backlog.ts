/**
 * Why a chat waits, the most urgent first. `written` is a write that was just heard of, and `changed` is one that a scan
 * found. `retry` is a chat that failed, or that another process has yet to copy.
 */
const REASONS = ['deleted', 'written', 'changed', 'retry'] as const
export type Reason = (typeof REASONS)[number]

/** The chats that a mirror has yet to look at. */
export class Backlog {
  readonly #chats: Record<Reason, Set<string>> = {
    deleted: new Set(),
    written: new Set(),
    changed: new Set(),
    retry: new Set(),
  }

  get size(): number {
    return REASONS.reduce((sum, reason) => sum + this.#chats[reason].size, 0)
  }

  /** The most urgent reason for which any chat waits. */
  get reason(): Reason | undefined {
    return REASONS.find((each) => this.#chats[each].size > 0)
  }

  /** A chat that is already waiting keeps its place, unless it was deleted or written since. */
  add(chat: string, reason: Reason): void {
    const waitsAs = REASONS.find((each) => this.#chats[each].has(chat))
    if (waitsAs && reason !== 'deleted' && (reason !== 'written' || waitsAs === 'deleted')) return
    if (waitsAs && waitsAs !== reason) this.#chats[waitsAs].delete(chat)
    this.#chats[reason].add(chat)
  }

  /** The first chats that wait for the most urgent reason. They stay in the backlog. */
  next(count: number): string[] {
    const chats: string[] = []
    for (const chat of this.#chats[this.reason ?? 'retry']) if (chats.push(chat) >= count) break
    return chats
  }

  /** With `only`, a chat that has since been queued for another reason stays. */
  delete(chat: string, only?: Reason): void {
    for (const reason of only ? [only] : REASONS) this.#chats[reason].delete(chat)
  }
}
