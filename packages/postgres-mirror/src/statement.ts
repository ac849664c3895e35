import type { ChatFilter } from '@inkfirst/core'
import type { Database, Query } from '@inkfirst/postgres-store/kit'
import { scopesOf } from './scopes.ts'
import { storable } from './text.ts'

/** A search of everything, for a common word, reads much of the table. */
const SLOW_MS = 30_000
/** On a large table the planner would compile even a quick query, or start workers for it, which takes far longer than the query. */
const SETTINGS = `set local jit = off; set local max_parallel_workers_per_gather = 0; set local statement_timeout = ${SLOW_MS}`

/** Builds one query. Every value goes in a parameter, and never in the SQL. */
export class Statement {
  readonly #values: unknown[] = []

  constructor(private readonly db: Database) {}

  /** The placeholder for a value. */
  value(value: unknown): string {
    return `$${this.#values.push(typeof value === 'string' ? storable(value) : value)}`
  }

  /** A condition for each value that is given. */
  conditions(all: Record<string, unknown>): string[] {
    return Object.entries(all).flatMap(([sql, value]) => (value === undefined ? [] : `${sql} ${this.value(value)}`))
  }

  /** The conditions on a row of `chats`, and on a column with its time. */
  filter(filter: ChatFilter, time: string): string[] {
    const where = this.conditions({
      'chats.id =': filter.chat,
      [`${time} >=`]: filter.since,
      [`${time} <`]: filter.until,
    })
    const scopes = scopesOf(filter).map(({ scope }) => scope)
    const held = `array(select scope from ${this.db.schema}.scopes where chat = chats.id)`
    return scopes.length > 0 ? [...where, `${held} @> ${this.value(scopes)}`] : where
  }

  /** The rows of some chats, looked up one chat at a time. `offset 0` stops the planner from choosing a scan of the table. */
  rowsOf(table: string, column: string, chats: string[]): string {
    return `unnest(${this.value(chats)}::text[]) as wanted,
      lateral (select * from ${this.db.schema}.${table} where ${column} = wanted offset 0) as ${table}`
  }

  run<Row>(sql: string): Promise<Row[]> {
    const read = (query: Query): Promise<Row[]> => query(SETTINGS).then(() => query<Row>(sql, this.#values))
    return this.db.transaction(read, { isRead: true, timeoutMs: SLOW_MS })
  }
}
