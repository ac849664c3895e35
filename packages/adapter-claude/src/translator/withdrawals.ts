import type { AgentEvent } from '@inkfirst/core'

/** Maps the uuids by which Claude Code withdraws messages to the items that those messages became. */
export class Withdrawals {
  readonly #keys = new Map<string | undefined, string[]>()
  readonly #withdrawn = new Set<string | undefined>()

  note(uuid: string | undefined, events: AgentEvent[]): void {
    const keys = events.flatMap((event) => ('key' in event && event.key) || [])
    this.#keys.set(uuid, keys)
  }

  /** A tool's result goes with its call. */
  withdraw(uuids: string[] = []): AgentEvent[] {
    const keys = uuids.flatMap((uuid) => this.#keys.get(uuid) ?? [])
    for (const uuid of uuids) this.#keys.delete(uuid)
    for (const key of keys) this.#withdrawn.add(key)
    return keys.map((key) => ({ type: 'retraction', key }))
  }

  /** Whether a result that comes late is that of a call which was withdrawn. */
  has(call: string | undefined): boolean {
    return this.#withdrawn.has(call)
  }

  endTurn(): void {
    this.#keys.clear()
    this.#withdrawn.clear()
  }
}
