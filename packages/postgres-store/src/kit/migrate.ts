import { StoreError } from '@inkfirst/jsonl-store/lines'
import pg from 'pg'
import type { Query } from './connections.ts'

/** Takes a lock that ends with the transaction, so it also works behind a pooler. */
const LOCK = `select pg_advisory_xact_lock(hashtextextended('inkfirst migrations ' || $1, 0))`

/** How many migrations the schema has had. It throws if that is more than this version knows. */
export async function schemaVersion(query: Query, schema: string, known: number): Promise<number> {
  const tables = await query(`select from pg_tables where schemaname = $1 and tablename = 'migrations'`, [schema])
  if (tables.length === 0) return 0
  const [row] = await query<{ version: number }>(
    `select coalesce(max(version), 0)::bigint as version from ${pg.escapeIdentifier(schema)}.migrations`,
  )
  if (row!.version <= known) return row!.version
  throw new StoreError(
    'newer_format',
    `The schema "${schema}" has version ${row!.version}, and this program knows only ${known}. Upgrade Inkfirst`,
  )
}

/** Runs the migrations that the schema lacks. Call it in a transaction. */
export async function migrate(query: Query, schema: string, migrations: readonly string[]): Promise<void> {
  const name = pg.escapeIdentifier(schema)
  await query(LOCK, [schema])
  // `if not exists` would need the right to create schemas, which a role that was given one may lack.
  const schemas = await query('select from pg_namespace where nspname = $1', [schema])
  if (schemas.length === 0) await query(`create schema ${name}`)
  await query(`set local search_path = ${name}, pg_temp`)
  await query(
    `create table if not exists ${name}.migrations (version integer primary key, at timestamptz not null default now())`,
  )
  for (let done = await schemaVersion(query, schema, migrations.length); done < migrations.length; done++) {
    await query(migrations[done]!)
    await query('insert into migrations values ($1)', [done + 1])
  }
}
