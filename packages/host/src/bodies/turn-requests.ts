import type { ChatEntry, Fields, TurnRequest } from '@inkfirst/core'
import { type EventOf, type KeptBody, plainRequest } from '@inkfirst/core/internal'
import type { Journal } from '../owner/journal.ts'
import { bodyAt, turnMessage } from './request-lines.ts'
import type { Vault } from './vault.ts'

type Message = Pick<EventOf<'user'>, 'send' | 'metadata' | 'request'>

/** Works out whom each turn of an open chat serves, and has the vault keep a body for as long as its message needs it. */
export class TurnRequests {
  /** The tickets in use, by the `seq` of their `request` lines. */
  readonly #tickets = new Map<number, string>()
  /** The `request` line of the latest turn. */
  #current?: number
  /** A body that came with an answer in the running turn. */
  #spare?: Fields

  constructor(
    private readonly id: string,
    private readonly journal: Journal,
    private readonly vault: Vault,
  ) {}

  /** The request of a turn whose message has no body, or that has no message. */
  plain({ send, metadata = {} }: Message = {}): TurnRequest {
    return { ...plainRequest(this.id, this.journal.state.settings.metadata), message: { id: send, metadata } }
  }

  async of(message: Message = {}): Promise<TurnRequest> {
    this.#current = message.request
    if (message.request === undefined) return this.plain(message)
    const kept = await bodyAt(this.journal.view, message.request)
    if (kept.ticket) await this.vault.fetch([kept.ticket])
    this.#keep(message.request, kept)
    const whole = kept.ticket === undefined ? undefined : this.vault.get(kept.ticket)
    if (whole) return { ...this.plain(message), body: whole, lost: [] }
    const [masked, spare] = [kept.masked ?? [], this.#spare ?? {}]
    const found = Object.entries(spare).filter(([name]) => masked.includes(name))
    const lost = masked.filter((name) => !Object.hasOwn(spare, name))
    return { ...this.plain(message), body: { ...kept.body, ...Object.fromEntries(found) }, lost }
  }

  /** Keeps a body whose fields can stand in for those that the running turn has lost. */
  restock(ticket: string): void {
    this.#spare = this.vault.get(ticket)
    this.vault.forget(ticket)
  }

  /** The request of a turn that another session began. */
  async ofOpenTurn(): Promise<TurnRequest> {
    return this.of(await turnMessage(this.journal.view))
  }

  released(entries: ChatEntry[]): void {
    for (const entry of entries) {
      if (entry.type === 'turn_end') this.#spare = undefined
      if (entry.type === 'request') this.#keep(entry.seq, entry)
      if (entry.type === 'user' && entry.send !== undefined && !entry.steered) this.#current = entry.request
    }
    const { queue, turnOpen, interrupted } = this.journal.view.state
    for (const [seq, ticket] of this.#tickets) {
      const mayRun = seq === this.#current ? turnOpen || interrupted : queue.some(({ request }) => request === seq)
      if (mayRun) continue
      this.#tickets.delete(seq)
      this.vault.forget(ticket)
    }
  }

  #keep(seq: number, { ticket }: KeptBody): void {
    if (ticket === undefined) return
    this.#tickets.set(seq, ticket)
    this.vault.keep(ticket)
  }
}
