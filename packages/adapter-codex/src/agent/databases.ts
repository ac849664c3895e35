import { once } from 'node:events'
import { statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import { Worker } from 'node:worker_threads'
import { entriesOf } from '@inkfirst/adapter-kit/files'
import { errorInfo, InkfirstError } from '@inkfirst/core'

/**
 * SQLite keeps the bytes of a deleted row in free space and in its log, so each database is rebuilt and its log emptied.
 * That blocks its thread, so it is the source of a worker. The driver comes prebuilt, so nobody has to compile it.
 */
const SCRUB = `
const { driver, files, threads } = require('node:worker_threads').workerData
const Database = require(driver)
const THREAD_COLUMNS = \`
  SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
  WHERE tables.type = 'table'
    AND (columns.name IN ('thread_id', 'child_thread_id') OR (tables.name = 'threads' AND columns.name = 'id'))\`

for (const file of files) {
  const database = new Database(file, { timeout: 10_000 })
  try {
    for (const [table, column] of database.prepare(THREAD_COLUMNS).raw().all()) {
      const remove = database.prepare(\`DELETE FROM "\${table}" WHERE "\${column}" = ?\`)
      for (const thread of threads) remove.run(thread)
    }
    database.exec('VACUUM')
    if (database.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy) throw new Error('database is locked')
  } catch (error) {
    // A damaged database must not keep a chat from ever being deleted.
    if (!/^SQLITE_(NOTADB|CORRUPT)/.test(error.code)) throw new Error(\`\${file}: \${error.message}\`)
  } finally {
    database.close()
  }
}`

/** Rebuilding a database of this size takes a moment. */
const SMALL_BYTES = 16 * 1024 * 1024

/**
 * The databases in a folder that are to be scrubbed. Codex's log and its copy of all turns grow to gigabytes, and hold no
 * text of a thread that was kept out of that copy, so they are left alone once they are large.
 */
export async function databasesIn(folder: string, wasCopied: boolean): Promise<string[]> {
  const isSpared = (path: string): boolean => {
    const name = basename(path)
    const hasNoText = name.startsWith('logs_') || (name.startsWith('thread_history_') && !wasCopied)
    return hasNoText && statSync(path).size > SMALL_BYTES
  }
  return (await entriesOf([folder])).filter((path) => /_\d+\.sqlite$/.test(path) && !isSpared(path))
}

/** Erases these threads from Codex's SQLite databases, down to the bytes. */
export async function scrubDatabases(files: string[], threads: string[]): Promise<void> {
  if (files.length === 0) return
  const driver = createRequire(import.meta.url).resolve('libsql')
  const worker = new Worker(SCRUB, { eval: true, execArgv: [], workerData: { driver, files, threads } })
  await once(worker, 'exit').catch((cause: unknown) => {
    const message = `The chat could not be erased from Codex's databases (${errorInfo(cause).message}). Delete it again.`
    throw new InkfirstError('agent_failed', message, { cause })
  })
}
