import type { Socket } from 'node:net'
import pg from 'pg'
import { Failure } from './failure.ts'
import type { PostgresOptions } from './options.ts'

/** Runs one statement. A `bigint` comes back as a number. */
export type Query = <Row = Record<string, unknown>>(sql: string, values?: unknown[]) => Promise<Row[]>

export interface AttemptOptions {
  /** How long the server may stay silent. */
  timeoutMs: number
  /** It must not wait behind reads for a connection, as a lease's renewal or a commit must not. */
  isUrgent?: boolean
}

const POOL_SIZE = 8
/** A statement gets a millisecond more for each this many bytes that it sends. */
const BYTES_PER_MS = 2000

/** The parsers that our statements rely on, whatever the app has set for its own. */
const PARSERS: Record<number, (text: string) => unknown> = {
  [pg.types.builtins.INT8]: Number,
  [pg.types.builtins.JSON]: JSON.parse,
}
const types = {
  getTypeParser: (oid: number): unknown => PARSERS[oid] ?? pg.types.getTypeParser(oid),
} as pg.CustomTypesConfig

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

  /** Whether one connection can be kept for good without starving the rest. */
  get canSpareOne(): boolean {
    return this.#urgentPool.options.max > 2
  }

  /** Throws a `Failure`, or what `work` itself throws. */
  async attempt<T>(work: (query: Query) => Promise<T>, options: AttemptOptions): Promise<T> {
    const client = await this.borrow(options)
    try {
      const result = await work((sql, values) => run(client, sql, values, options.timeoutMs))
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
  return new pg.Pool({ connectionString, max: POOL_SIZE, allowExitOnIdle: true, fallback_application_name: 'inkfirst' })
}

export function socketOf(client: pg.PoolClient): Socket {
  return (client as unknown as pg.Client).connection.stream as Socket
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

export async function run<Row>(
  client: pg.PoolClient,
  text: string,
  values: unknown[] = [],
  timeoutMs: number,
): Promise<Row[]> {
  const socket = socketOf(client)
  const bytes = values.reduce<number>((sum, value) => sum + (Buffer.isBuffer(value) ? value.length : 0), 0)
  const stopWatching = onSilence(socket, timeoutMs + bytes / BYTES_PER_MS, () =>
    socket.destroy(new Error(`no answer within ${Math.round(timeoutMs)} ms`)),
  )
  // When the wait for a standby is cancelled, PostgreSQL reports success, and only warns that the standby may lack the commit.
  let unconfirmed: Error | undefined
  const onNotice = ({ routine, message }: { routine?: string; message?: string }): void => {
    if (routine === 'SyncRepWaitForLSN') unconfirmed = new Error(message)
  }
  client.on('notice', onNotice)
  try {
    const { rows } = await client.query({ text, values, types })
    if (unconfirmed) throw unconfirmed
    return rows as Row[]
  } catch (error) {
    throw new Failure(error, true)
  } finally {
    stopWatching()
    client.off('notice', onNotice)
  }
}

/** Returns the function that stops the watch. */
function onSilence(socket: Socket, ms: number, act: () => void): () => void {
  let [read, isStopped] = [socket.bytesRead, false]
  const check = (): void => {
    if (isStopped) return
    if (socket.bytesRead === read) return act()
    read = socket.bytesRead
    timer.refresh()
  }
  // If this process was busy, the answer may be waiting. It is read before an immediate runs.
  const timer = setTimeout(() => setImmediate(check), ms)
  return () => {
    isStopped = true
    clearTimeout(timer)
  }
}
