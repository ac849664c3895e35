// Chroma only marks a deleted vector as free space, and vectors reveal much of their text. Its API can't erase one, so
// the records that are still in use are copied to a new database, which replaces the old one.
import { existsSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Connection } from '../connection.ts'
import { copyCollections } from './copy-collections.ts'
import type { Command, Context } from './programs.ts'
import { type Server, startServer, stop } from './start-server.ts'

/** The marker is inside the database's folder, so it goes in the same rename as the deleted vectors. */
const markerOf = (db: string): string => join(db, 'has-deletes')

export const markDeletes = (db: string): Promise<void> => writeFile(markerOf(db), '', { mode: 0o600 })
export const hasDeletes = (db: string): boolean => existsSync(markerOf(db))

/** Erases the deleted vectors of a database, if it has any. No server may be running on it. It is safe to interrupt. */
export async function compact(chroma: Command, db: string, context: Context): Promise<void> {
  const work = `${db}-compacting`
  const removeWork = (): Promise<void> => rm(work, { recursive: true, force: true })
  await removeWork()
  if (!hasDeletes(db)) return
  context.onProgress("Erasing deleted vectors from Chroma's files")
  await mkdir(work, { mode: 0o700 })
  try {
    const isCopied = await copyDatabase(chroma, db, join(work, 'new'), context).then(
      () => true,
      () => false,
    )
    context.signal.throwIfAborted()
    // A database that can't be copied is dropped all the same. The feed then fills a new one from the journals.
    await rename(db, join(work, 'old'))
    if (isCopied) await rename(join(work, 'new'), db)
  } finally {
    await removeWork()
  }
}

/** The two servers' addresses are not published, so no other process writes during the copy. */
async function copyDatabase(chroma: Command, from: string, to: string, context: Context): Promise<void> {
  const servers: Server[] = []
  try {
    for (const folder of [from, to]) servers.push(await startServer(chroma, folder, context, servers[0]?.tenant))
    const [source, target] = servers.map((server) => new Connection(server))
    await source!.run((old) => target!.run((fresh) => copyCollections(old, fresh)))
  } finally {
    await Promise.all(servers.map(({ program }) => stop(program)))
  }
}
