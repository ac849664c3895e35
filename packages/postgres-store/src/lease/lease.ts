import { StoreError } from '@inkfirst/jsonl-store/lines'
import type { Database } from '../kit/database.ts'
import { ignore, newToken } from '../util.ts'

/** A log or a lock that is held under a lease. */
export interface Holding {
  /** A log's. */
  readonly id?: string
  /** The database has acknowledged its lines this far. */
  readonly syncedSeq: number
  /** The database no longer has it as this process left it. Resolves once it has failed. */
  refused(): Promise<void>
  fail(error: Error): void
}

interface Renewal {
  clock: number
  abandoned: string[]
  held: [token: number, head: number][]
}

// These are shares of `leaseMs`. An outage of half of it ends before this process gives up, which is before the database
// lets another have its logs. That leaves the others time to notice, at their own next renewal.
export const RENEW_AFTER = 0.1
const GIVE_UP_AFTER = 0.7
const EXPIRE_AFTER = 0.8
/** A renewal that has no answer by then is joined by another, on another connection. */
const REPEAT_AFTER = 0.06
const RENEWAL_TIMEOUT = 0.3

export function leaseLost({ id }: Holding): StoreError {
  const what = id === undefined ? 'what it held' : `"${id}"`
  return new StoreError(
    'lease_lost',
    `This process could not renew its lease in PostgreSQL in time, and has given up ${what}`,
  )
}

/** One lease, from when it is taken until it is lost or ended. All that it holds fails with it. */
export class Lease {
  readonly token = newToken()
  /** What the database may have under this lease, by token. The value is undefined while that is being taken or released. */
  readonly holdings = new Map<number, Holding | undefined>()
  /** A race with one promise for the lease's end would keep every caller in memory until then. */
  readonly #wakeAtEnd = new Set<() => void>()
  #hasEnded = false
  #isRefused = false
  /** When the last renewal that was acknowledged was sent. */
  #renewedAt = -Infinity
  #nextRenewalAt = 0
  #clockOffset = 0
  #deadline?: NodeJS.Timeout

  constructor(
    private readonly database: Database,
    readonly ms: number,
  ) {}

  async take(member: string | undefined, replaces: Lease | undefined, isWanted: () => boolean): Promise<void> {
    let sentAt = 0
    const clock = await this.database.call<number>(
      'take_lease',
      [this.token, member, this.ms * EXPIRE_AFTER, replaces?.token],
      {
        isUrgent: true,
        isBackground: true,
        isRead: true, // A lease that nobody knows of holds nothing.
        isWanted,
        onSend: () => (sentAt = performance.now()),
      },
    )
    this.#renewed(sentAt, clock)
  }

  /** Looks at the time, so it is right even before any timer has run in a process that was frozen. */
  get isAlive(): boolean {
    if (performance.now() > this.#renewedAt + this.ms * GIVE_UP_AFTER) this.#lose()
    return !this.#hasEnded
  }

  /** The database's time at a moment of `performance.now()`, or a little less. */
  clockAt(moment: number): number {
    return moment + this.#clockOffset
  }

  hold(token: number, holding: Holding): void {
    this.holdings.set(token, holding)
    if (!this.isAlive) holding.fail(leaseLost(holding))
  }

  /** Never throws. What can't be released now is released after a later renewal, or ends with the lease. */
  async release(token: number, isHandedOver = false): Promise<void> {
    this.holdings.set(token, undefined)
    if (this.isAlive) {
      const released = this.database.call('release', [this.token, token, isHandedOver], {
        isWanted: () => this.isAlive,
      })
      await this.#whileAlive(released)
    }
    this.holdings.delete(token)
  }

  /** Returns the ids of the abandoned logs, if it has renewed the lease. Never throws. */
  async renewIfDue(): Promise<string[] | undefined> {
    if (!this.isAlive || this.#isRefused || performance.now() < this.#nextRenewalAt) return undefined
    this.#nextRenewalAt = performance.now() + this.ms * REPEAT_AFTER
    const expected = new Map(
      [...this.holdings].flatMap(([token, holding]) => (holding ? [[token, holding.syncedSeq]] : [])),
    )
    let sentAt = 0
    try {
      const renewal = await this.database.call<Renewal | null>('renew_lease', [this.token, this.ms * EXPIRE_AFTER], {
        isUrgent: true,
        patienceMs: 0,
        timeoutMs: this.ms * RENEWAL_TIMEOUT,
        onSend: () => (sentAt = performance.now()),
      })
      if (!renewal) await this.refused()
      if (!renewal || !this.isAlive) return undefined
      this.#renewed(sentAt, renewal.clock)
      this.#compare(expected, new Map(renewal.held))
      return renewal.abandoned
    } catch {
      this.#nextRenewalAt = this.#renewedAt + this.ms * RENEW_AFTER
      return undefined
    }
  }

  /** The database says that the lease has ended before its time, so it may have lost lines too. */
  async refused(): Promise<void> {
    this.#isRefused = true
    await this.#whileAlive(Promise.all([...this.holdings.values()].map(async (holding) => holding?.refused())))
    this.#lose()
  }

  /** Never throws. If the database can't be told, the lease runs out. */
  async end(): Promise<void> {
    this.#lose()
    await this.database.call('end_lease', [this.token], { isUrgent: true, patienceMs: 0 }).catch(ignore)
  }

  /** Resolves when the work is over, however it went, or when the lease has ended. */
  #whileAlive(work: Promise<unknown>): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#wakeAtEnd.delete(wake)
        resolve()
      }
      this.#wakeAtEnd.add(wake)
      work.then(wake, wake)
      if (this.#hasEnded) wake()
    })
  }

  #renewed(sentAt: number, clock: number): void {
    const now = performance.now()
    this.#clockOffset = clock - now
    this.#renewedAt = Math.max(this.#renewedAt, sentAt)
    this.#nextRenewalAt = this.#renewedAt + this.ms * RENEW_AFTER
    clearTimeout(this.#deadline)
    this.#deadline = setTimeout(() => this.#lose(), this.#renewedAt + this.ms * GIVE_UP_AFTER - now).unref()
  }

  /** Finds what the database has lost, and what it holds for us after a call whose outcome we never learned. */
  #compare(expected: Map<number, number>, held: Map<number, number>): void {
    for (const [token, seq] of expected) if ((held.get(token) ?? -1) < seq) void this.holdings.get(token)?.refused()
    for (const token of held.keys()) if (!this.holdings.has(token)) void this.release(token, true)
  }

  #lose(): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    clearTimeout(this.#deadline)
    for (const holding of this.holdings.values()) holding?.fail(leaseLost(holding))
    for (const wake of this.#wakeAtEnd) wake()
  }
}
