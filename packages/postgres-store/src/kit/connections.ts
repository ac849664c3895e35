import pg from 'pg'
import { Failure } from './failure.ts'
import type { PostgresOptions } from './options.ts'
import { detectPooler, run, socketOf, type StatementOptions } from './statement.ts'

/** Runs one statement. A `bigint` comes back as a number. */
export type Query = <Row = Record<string, unknown>>(
  sql: string,
  values?: unknown[],
  options?: StatementOptions,
) => Promise<Row[]>

export interface AttemptOptions extends StatementOptions {
  /** It must not wait behind reads for a connection, as a lease's renewal or a commit must not. */
  isUrgent?: boolean
}

const POOL_SIZE = 8
/** A new connection must sign in and make its plans, so a spare one is kept for a while. */
const IDLE_MS = 120_000

export const ignore = (): void => {}

/** Lends connections for one attempt at a time, and replaces those that fail or fall silent. */
export class Connections {
  /** False until the server has answered for the first time. */
  hasConnected = false
  readonly #pool: pg.Pool
  readonly #urgentPool: pg.Pool
  readonly #isAppPool: boolean
  readonly #lent = new Set<pg.PoolClient>()
  readonly #returnedAt = new WeakMap<pg.PoolClient, number>()
  /** A connection that has been idle since before an interruption has probably suffered it too. */
  #interruptedAt = -Infinity
  #isClosed = false

  constructor({ url, pool }: PostgresOptions) {
    this.#isAppPool = pool !== undefined
    this.#pool = pool ?? newPool(url)
    this.#urgentPool = pool ?? newPool(url)
    // An idle connection that breaks would end the process if nothing listened.
    for (const each of this.#pools) each.on('error', ignore)
  }

  /** Whether one connection can be kept for good without starving the rest, or holding up the end of an app's pool. */
  get canSpareOne(): boolean {
    return this.#urgentPool.options.max > 2 && !this.#urgentPool.ending
  }

  /** Throws a `Failure`, or what `work` itself throws. */
  async attempt<T>(work: (query: Query) => Promise<T>, options: AttemptOptions): Promise<T> {
    const client = await this.borrow(options)
    try {
      await detectPooler(client, options)
      const result = await work((sql, values = [], limits = options) => run(client, sql, values, limits))
      this.#giveBack(client)
      return result
    } catch (error) {
      if (error instanceof Failure && error.isInterruption) this.#interruptedAt = performance.now()
      this.discard(client)
      throw error
    }
  }

  async borrow({ timeoutMs, isUrgent }: AttemptOptions): Promise<pg.PoolClient> {
    const pool = isUrgent ? this.#urgentPool : this.#pool
    // Or else a connection that never opens would keep its place in the pool.
    if (!this.#isAppPool) pool.options.connectionTimeoutMillis = timeoutMs
    for (;;) {
      const client = await connect(pool, timeoutMs)
      this.hasConnected = true
      this.#lent.add(client.on('error', ignore))
      if (!this.#isClosed && (this.#returnedAt.get(client) ?? Infinity) > this.#interruptedAt) return client
      this.discard(client)
      if (this.#isClosed) throw new Failure(new Error('it was closed'), false)
    }
  }

  discard(client: pg.PoolClient): void {
    if (!this.#lent.delete(client)) return
    client.release(true)
    socketOf(client).destroy()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    for (const client of this.#lent) this.discard(client)
    if (this.#isAppPool) this.#pool.off('error', ignore)
    else await Promise.all([...this.#pools].map((pool) => pool.end()))
  }

  get #pools(): Set<pg.Pool> {
    return new Set([this.#pool, this.#urgentPool])
  }

  #giveBack(client: pg.PoolClient): void {
    if (!this.#lent.delete(client)) return
    this.#returnedAt.set(client, performance.now())
    client.off('error', ignore).release()
  }
}

function newPool(connectionString: string | undefined): pg.Pool {
  return new pg.Pool({
    connectionString,
    max: POOL_SIZE,
    idleTimeoutMillis: IDLE_MS,
    allowExitOnIdle: true,
    fallback_application_name: 'inkfirst',
  })
}

function connect(pool: pg.Pool, timeoutMs: number): Promise<pg.PoolClient> {
  return new Promise((resolve, reject) => {
    let isLate = false
    const timer = setTimeout(() => {
      isLate = true
      reject(new Failure(new Error(`no connection within ${Math.round(timeoutMs)} ms`), false))
    }, timeoutMs)
    void (async () => pool.connect())()
      .then(
        (client) => (isLate ? client.release() : resolve(client)),
        (error: unknown) => reject(new Failure(error, false)),
      )
      .finally(() => clearTimeout(timer))
  })
}
