import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { errorInfo, InkfirstError } from '@inkfirst/core'

/**
 * SQLite keeps the bytes of a deleted row in free space and in its log, so each database is rebuilt and its log emptied.
 * That can take seconds and blocks its thread, so it is the source of a worker.
 */
const SCRUB = `
const { driver, files, threads } = require('node:worker_threads').workerData
const Database = require(driver)
const THREAD_COLUMNS = \`
  SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
  WHERE tables.type = 'table'
    AND (columns.name IN ('thread_id', 'child_thread_id') OR (tables.name = 'threads' AND columns.name = 'id'))\`

for (const file of files) {
  const database = new Database(file, { fileMustExist: true, timeout: 10_000 })
  try {
    for (const [table, column] of database.prepare(THREAD_COLUMNS).raw().all()) {
      const remove = database.prepare(\`DELETE FROM "\${table}" WHERE "\${column}" = ?\`)
      for (const thread of threads) remove.run(thread)
    }
    database.exec('VACUUM')
    if (database.pragma('wal_checkpoint(TRUNCATE)')[0].busy) throw new Error('database is locked')
  } catch (error) {
    // A damaged database must not keep a chat from ever being deleted.
    if (!/^SQLITE_(NOTADB|CORRUPT)/.test(error.code)) throw new Error(\`\${file}: \${error.message}\`)
  } finally {
    database.close()
  }
}`

/** Erases these threads from Codex's SQLite databases, down to the bytes. */
export async function scrubDatabases(files: string[], threads: string[]): Promise<void> {
  if (files.length === 0) return
  const driver = createRequire(import.meta.url).resolve('better-sqlite3')
  const worker = new Worker(SCRUB, { eval: true, execArgv: [], workerData: { driver, files, threads } })
  await once(worker, 'exit').catch((cause: unknown) => {
    const message = `The chat could not be erased from Codex's databases (${errorInfo(cause).message}). Delete it again.`
    throw new InkfirstError('agent_failed', message, { cause })
  })
}
