import { StoreError } from '@inkfirst/jsonl-store/lines'
import pg from 'pg'
import type { Query } from './connections.ts'

export interface Layout {
  schema: string
  /** Records the migrations that have run. Its name is the package's own, since the schema may hold other tables. */
  table: string
  migrations: readonly string[]
}

/** Takes a lock that ends with the transaction, so it also works behind a pooler. */
const LOCK = `select pg_advisory_xact_lock(hashtextextended('inkfirst migrations ' || $1, 0))`
/** For a migration, and for the wait while another host runs it. */
const SLOW = { timeoutMs: 60_000 }

/** How many migrations the schema has had. It throws if that is more than this version knows. */
export async function schemaVersion(query: Query, { schema, table, migrations }: Layout): Promise<number> {
  const tables = await query('select from pg_tables where schemaname = $1 and tablename = $2', [schema, table])
  if (tables.length === 0) return 0
  const [row] = await query<{ version: number }>(
    `select coalesce(max(version), 0)::bigint as version from ${pg.escapeIdentifier(schema)}.${pg.escapeIdentifier(table)}`,
  )
  if (row!.version <= migrations.length) return row!.version
  throw new StoreError(
    'newer_format',
    `The schema "${schema}" has version ${row!.version}, and this program knows only ${migrations.length}. Upgrade Inkfirst`,
  )
}

/** Runs the migrations that the schema lacks. Call it in a transaction that has the schema as its search path. */
export async function migrate(query: Query, layout: Layout): Promise<void> {
  const table = pg.escapeIdentifier(layout.table)
  await query(LOCK, [layout.schema], SLOW)
  await ensureSchema(query, layout.schema)
  await query(
    `create table if not exists ${pg.escapeIdentifier(layout.schema)}.${table} (version integer primary key, at timestamptz not null default now())`,
  )
  for (let done = await schemaVersion(query, layout); done < layout.migrations.length; done++) {
    await query(layout.migrations[done]!, [], SLOW)
    await query(`insert into ${table} values ($1)`, [done + 1])
  }
}

/** `create schema if not exists` would need the right to create schemas, which a role that was given one may lack. */
async function ensureSchema(query: Query, schema: string): Promise<void> {
  const [found] = await query<{ exists: boolean; may_create: boolean }>(
    `select exists (select from pg_namespace where nspname = $1), has_database_privilege(current_database(), 'create') as may_create`,
    [schema],
  )
  if (found!.exists) return
  if (!found!.may_create) {
    throw new StoreError(
      'unavailable',
      `There is no schema "${schema}", and this role may not create one. Create it with this role as its owner`,
    )
  }
  await query(`create schema ${pg.escapeIdentifier(schema)}`)
}
