import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { type Fields, InkfirstError } from '@inkfirst/core'
import { type KeptBody, maskBody, secretsInBody, waitAtMost } from '@inkfirst/core/internal'
import QuickLRU from 'quick-lru'
import type { Peers } from '../cluster/peers.ts'
import { newKeys, seal, type Sealed, unseal } from './seal.ts'

const MINUTE = 60_000
/** How long a frozen host can hold up a turn or a drain. */
const PATIENCE_MS = 2000
/** Every delta is searched for each way of writing each credential. This many ways are one or two hundred credentials. */
const MOST_SECRETS = 1000

/**
 * Holds in memory the bodies that the journal has only in part, each under a random ticket. Commands and lines carry
 * the ticket alone, and a host that needs the body fetches it from the host that has it.
 */
export class Vault {
  /** Those of waiting messages and unfinished turns. */
  readonly #kept = new QuickLRU<string, Fields>({ maxSize: 10_000, maxAge: 24 * 60 * MINUTE })
  /** Those whose message is not journalled yet, or is now another host's. */
  readonly #passing = new QuickLRU<string, Fields>({ maxSize: 1000, maxAge: 5 * MINUTE })

  constructor(
    private readonly peers: Peers,
    private readonly keptFields?: readonly string[],
  ) {}

  /** Takes in a client's body, and returns what may be journalled of it. */
  admit(whole: Fields): KeptBody {
    const secrets = secretsInBody(whole)
    if (secrets.length > MOST_SECRETS)
      throw new InkfirstError('too_large', "The message's `body` holds too many credentials. Send only those in use")
    const body = maskBody(secrets, whole, this.keptFields)
    const masked = Object.keys(body).filter((name) => !isDeepStrictEqual(body[name], whole[name]))
    if (masked.length === 0) return { body }
    const ticket = randomUUID()
    this.#passing.set(ticket, whole)
    return { body, masked, ticket }
  }

  get(ticket: string): Fields | undefined {
    return this.#kept.get(ticket) ?? this.#passing.get(ticket)
  }

  keep(ticket: string): void {
    this.#move(ticket, this.#passing, this.#kept)
  }

  forget(ticket: string): void {
    this.#kept.delete(ticket)
    this.#passing.delete(ticket)
  }

  /** Asks the other hosts for the bodies that this one lacks. It never rejects, and returns no promise if it has them all. */
  fetch(wanted: string[]): Promise<unknown> | undefined {
    const tickets = wanted.filter((ticket) => !this.get(ticket))
    if (tickets.length === 0) return undefined
    const keys = newKeys()
    const take = ([, sealed]: [string, Sealed]): void => {
      for (const [ticket, body] of unseal(sealed, keys) as [string, Fields][]) this.#kept.set(ticket, body)
      if (!tickets.every((ticket) => this.get(ticket))) throw new Error('Another host may have the rest')
    }
    const asking = this.peers.askAll('lendBodies', { tickets, publicKey: keys.getPublicKey('base64') })
    return waitAtMost(
      PATIENCE_MS,
      asking.then((asked) => Promise.any(asked.map((reply) => reply.then(take)))),
    )
  }

  /** Answers another host's `fetch`. A copy stays for a short time, in case the reply is lost. */
  lend(tickets: string[], publicKey: string): Sealed {
    const held = tickets.filter((ticket) => this.get(ticket))
    const bodies = held.map((ticket) => [ticket, this.get(ticket)])
    for (const ticket of held) this.#move(ticket, this.#kept, this.#passing)
    return seal(bodies, publicKey)
  }

  /** Has the hosts that stay fetch what this one still keeps, before it exits. */
  async handOver(): Promise<void> {
    const tickets = [...this.#kept.keys()]
    if (tickets.length === 0) return
    await waitAtMost(
      PATIENCE_MS,
      this.peers.askAll('takeBodies', { tickets }).then((asked) => Promise.any(asked)),
    )
  }

  #move(ticket: string, from: QuickLRU<string, Fields>, to: QuickLRU<string, Fields>): void {
    const body = from.get(ticket)
    if (body) to.set(ticket, body)
    from.delete(ticket)
  }
}
