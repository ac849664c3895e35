import type pg from 'pg'
import { run, socketOf } from '../kit/statement.ts'
import type { Database } from '../kit/database.ts'
import { newToken } from '../util.ts'

const TIMEOUT_MS = 2000
const PING_EVERY_MS = 1000
const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 60_000

/**
 * Keeps a connection that listens for notices, and finds out whether they arrive. Behind a pooler in transaction mode
 * `LISTEN` succeeds and delivers nothing, and a stalled connection looks the same.
 */
export class Listener {
  /** Whether the last ping came back. */
  isWorking = false
  #client?: pg.PoolClient
  #isConnecting = false
  #isClosed = false
  #ping?: { payload: string; sentAt: number; isHeard: boolean }
  #retryAt = 0
  #retryMs = FIRST_RETRY_MS

  /** @param onChange Called when notices may have been missed, because it has begun or ceased to listen. */
  constructor(
    private readonly database: Database,
    private readonly onNotice: (payload: string) => void,
    private readonly onChange: () => void,
  ) {}

  /** Call it before each poll. Returns the ping that the poll must send, if one is due. */
  check(): string | undefined {
    const now = performance.now()
    if (!this.#client) {
      if (now >= this.#retryAt && !this.#isConnecting && this.database.connections.canSpareOne) void this.#connect()
      return undefined
    }
    if (this.#ping && now - this.#ping.sentAt < PING_EVERY_MS) return undefined
    if (this.#ping?.isHeard === false || !this.database.connections.canSpareOne) {
      this.#drop()
      return undefined
    }
    this.#ping = { payload: `ping ${newToken()}`, sentAt: now, isHeard: false }
    return this.#ping.payload
  }

  close(): void {
    this.#isClosed = true
    this.#drop()
  }

  async #connect(): Promise<void> {
    this.#isConnecting = true
    const { connections, schema } = this.database
    let client: pg.PoolClient | undefined
    try {
      client = await connections.borrow({ timeoutMs: TIMEOUT_MS, isUrgent: true })
      await run(client, `listen ${schema}`, [], { timeoutMs: TIMEOUT_MS })
      if (this.#isClosed) return connections.discard(client)
      socketOf(client).unref()
      client.on('notification', ({ payload = '' }) => this.#heard(payload))
      client.on('error', () => {
        if (this.#client !== client) return
        this.#drop()
        this.onChange()
      })
      this.#client = client
      this.onChange()
    } catch {
      if (client) connections.discard(client)
      this.#retryAt = performance.now() + PING_EVERY_MS
    } finally {
      this.#isConnecting = false
    }
  }

  #heard(payload: string): void {
    if (payload !== this.#ping?.payload) return this.onNotice(payload)
    this.isWorking = this.#ping.isHeard = true
    this.#retryMs = FIRST_RETRY_MS
  }

  #drop(): void {
    if (this.#client) this.database.connections.discard(this.#client)
    this.#client = this.#ping = undefined
    this.isWorking = false
    this.#retryAt = performance.now() + this.#retryMs
    this.#retryMs = Math.min(this.#retryMs * 4, LONGEST_RETRY_MS)
  }
}
