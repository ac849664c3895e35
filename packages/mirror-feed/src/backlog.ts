/** Why a chat waits, the most urgent first. */
const REASONS = ['deleted', 'changed', 'failed'] as const
type Reason = (typeof REASONS)[number]

/** The chats that a mirror has yet to look at. Deleted chats go first, and chats that failed go last. */
export class Backlog {
  readonly #chats: Record<Reason, Set<string>> = { deleted: new Set(), changed: new Set(), failed: new Set() }

  get size(): number {
    return REASONS.reduce((sum, reason) => sum + this.#chats[reason].size, 0)
  }

  has(chat: string): boolean {
    return REASONS.some((reason) => this.#chats[reason].has(chat))
  }

  /** A chat that is already waiting keeps its place, unless it was deleted since. */
  add(chat: string, reason: Reason): void {
    if (reason === 'deleted') this.delete(chat)
    if (!this.has(chat)) this.#chats[reason].add(chat)
  }

  delete(chat: string): void {
    for (const reason of REASONS) this.#chats[reason].delete(chat)
  }

  /** The first chats that wait for the most urgent reason. They stay in the backlog. */
  next(count: number, { withFailed }: { withFailed: boolean }): string[] {
    const reason = REASONS.find((each) => this.#chats[each].size > 0)
    if (!reason || (reason === 'failed' && !withFailed)) return []
    const chats: string[] = []
    for (const chat of this.#chats[reason]) if (chats.push(chat) >= count) break
    return chats
  }
}
