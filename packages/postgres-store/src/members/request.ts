import { setTimeout as sleep } from 'node:timers/promises'
import { StoreError } from '@inkfirst/jsonl-store/lines'
import type { Database, QueryOptions } from '../kit/database.ts'
import type { Lease } from '../lease/lease.ts'
import { ignore, newToken } from '../util.ts'
import { decodeBody } from './body.ts'

interface Status {
  /** The peer never took a `withdrawn` request, and died with an `orphaned` one. A crash of the database leaves it `missing`. */
  state: 'waiting' | 'answered' | 'withdrawn' | 'orphaned' | 'missing'
  body?: Buffer | null
}

const FIRST_PAUSE_MS = 10
const LONGEST_PAUSE_MS = 250

/**
 * One request to another member. Its row says until when it is awaited, and the peer acts on it only before that time. So it
 * fails earlier only if the peer has died, or has said that it will not act.
 */
export class Request {
  readonly id = newToken()
  /** When the database last showed that the peer lives. */
  #heardAt = performance.now()
  /** The latest time that the row may name, as a moment of `performance.now()`. */
  #awaitedUntil = 0
  #timesPosted = 0
  #isWithdrawn = false
  #isWoken = false
  #wake = ignore

  constructor(
    private readonly database: Database,
    private readonly lease: Lease,
    private readonly peer: string,
    private readonly body: Buffer,
  ) {}

  async reply(): Promise<unknown> {
    let status: Status
    try {
      status = await this.#outcome()
    } catch (cause) {
      if (this.#timesPosted === 0) throw cause
      await this.#outlastRow()
      throw new StoreError('unknown', 'The other host may or may not have run the request', cause)
    }
    if (status.body) return decodeBody(status.body)
    if (status.state === 'withdrawn' && this.#timesPosted <= 1)
      throw new StoreError('unavailable', 'The request was not run, because one of the two hosts has gone')
    // A copy that was sent earlier may still be on its way to the table.
    if (this.#timesPosted > 1) await this.#outlastRow()
    throw new StoreError('unknown', 'The other host may or may not have run the request, and gave no answer')
  }

  wake(): void {
    this.#isWoken = true
    this.#wake()
  }

  withdraw(): void {
    this.#isWithdrawn = true
    this.wake()
  }

  /** Deletes the row, which holds a chat's text. If that fails, a sweep does it. */
  async erase(): Promise<void> {
    if (this.#timesPosted === 0) return
    await this.database
      .query(`delete from ${this.database.schema}.mail where id = $1`, [this.id], { patienceMs: 0 })
      .catch(ignore)
  }

  async #outcome(): Promise<Status> {
    let status = await this.#post()
    for (let pauseMs = FIRST_PAUSE_MS; status.state === 'waiting'; pauseMs *= 1.5) {
      await this.#pause(Math.min(pauseMs, LONGEST_PAUSE_MS, this.lease.ms / 10))
      status = await this.#check()
      if (status.state === 'missing') status = await this.#post()
    }
    return status
  }

  async #post(): Promise<Status> {
    const onSend = (): number => this.#timesPosted++
    const values = [this.id, this.peer, this.#until(), this.body]
    const hasPeer = await this.database.call<boolean>('post_request', values, { ...this.#patience(), onSend })
    return { state: hasPeer ? 'waiting' : 'withdrawn' }
  }

  async #check(): Promise<Status> {
    const [status] = await this.database.query<Status>(
      `select * from ${this.database.schema}.check_request($1, $2)`,
      [this.id, this.#isWithdrawn ? null : this.#until()],
      this.#patience(),
    )
    if (status!.state === 'missing' && this.#isWithdrawn) throw new Error('the database has lost it')
    this.#heardAt = performance.now()
    return status!
  }

  #until(): number {
    this.#awaitedUntil = this.#heardAt + this.lease.ms
    return this.lease.clockAt(this.#awaitedUntil)
  }

  #patience(): QueryOptions {
    return { patienceMs: this.#heardAt + this.lease.ms - performance.now() }
  }

  async #pause(ms: number): Promise<void> {
    if (!this.#isWoken) {
      let timer: NodeJS.Timeout | undefined
      await new Promise<void>((resolve) => (timer = setTimeout((this.#wake = resolve), ms)))
      clearTimeout(timer)
    }
    this.#isWoken = false
  }

  async #outlastRow(): Promise<void> {
    await sleep(Math.max(0, this.#awaitedUntil - performance.now()) + 1)
  }
}
