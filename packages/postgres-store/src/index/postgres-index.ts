import type { IndexedLog, LogIndex, StoredLog } from '@inkfirst/core/log'
import { checkId } from '@inkfirst/jsonl-store/lines'
import type { Database } from '../kit/database.ts'
import { keepingAlive } from '../util.ts'
import { hashOf } from './hash.ts'
import { type Describe, Indexer } from './indexer.ts'

/** Most lists want one short page, so the pages start small and grow. */
const FIRST_ROWS = 64
const MOST_ROWS = 4096

/** Finds logs by key and time, in tables that all hosts share. */
export class PostgresIndex implements LogIndex {
  readonly #indexer: Indexer

  constructor(
    private readonly database: Database,
    describe: Describe,
  ) {
    this.#indexer = new Indexer(database, describe)
  }

  async *find(keys: string[], before: IndexedLog = { time: Infinity, id: '' }): AsyncGenerator<IndexedLog> {
    await keepingAlive(this.#indexer.catchUp())
    const hashes = keys.map(hashOf)
    for (let rows = FIRST_ROWS; ; rows = Math.min(rows * 4, MOST_ROWS)) {
      // PostgreSQL refuses NUL. No id has a control character, so the next one has the same place in the order.
      const values = [hashes, before.time, before.id.replaceAll('\0', '\x01'), rows]
      const logs = await this.database.call<IndexedLog[]>('find_logs', values, { isRead: true })
      yield* logs
      if (logs.length < rows) return
      before = logs.at(-1)!
    }
  }

  async stat(id: string): Promise<StoredLog | undefined> {
    const sql = `select id, modified, size from ${this.database.schema}.logs where id = $1`
    return (await this.database.query<StoredLog>(sql, [checkId(id)], { isRead: true }))[0]
  }

  async close(): Promise<void> {
    this.#indexer.close()
  }
}
