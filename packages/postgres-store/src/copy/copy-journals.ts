import { FolderBytes } from '@inkfirst/jsonl-store/bytes'
import type { StoreError } from '@inkfirst/jsonl-store/lines'
import type { PostgresOptions } from '../kit/options.ts'
import { storeOf, storeParts } from '../store.ts'
import { copyJournal, copyRemoval, type CopyResult, type InTarget } from './copy-one.ts'
import { DatabaseBytes } from './database-bytes.ts'
import type { Side } from './side.ts'

export type CopyOptions = PostgresOptions & {
  /** The folder that `jsonlStore` is given. */
  folder: string
  to: 'postgres' | 'files'
}

interface Job {
  id: string
  run(): Promise<Omit<CopyResult, 'id'>>
}

const AT_ONCE = 8

/**
 * Copies every journal from a folder to a database or back, byte for byte, and yields what became of each, with how many
 * are `left`. It changes nothing in the source and overwrites nothing in the target, so it can be stopped and run again.
 *
 * @example
 * for await (const { id, outcome } of copyJournals({ folder: 'chats', url, to: 'postgres' })) console.log(id, outcome)
 */
export async function* copyJournals({
  folder,
  to,
  ...options
}: CopyOptions): AsyncGenerator<CopyResult & { left: number }> {
  if (to !== 'postgres' && to !== 'files') throw new TypeError('`to` must be "postgres" or "files"')
  const parts = storeParts(options)
  const store = storeOf(parts)
  try {
    const [files, database] = [new FolderBytes(folder), new DatabaseBytes(store, parts)]
    const jobs = await (to === 'postgres' ? plan(files, database) : plan(database, files))
    for (let start = 0, left = jobs.length; start < jobs.length; start += AT_ONCE) {
      for (const result of await Promise.allSettled(jobs.slice(start, start + AT_ONCE).map(attempt))) {
        if (result.status === 'rejected') throw result.reason
        yield { ...result.value, left: --left }
      }
    }
  } finally {
    await store.close()
  }
}

async function plan(source: Side, target: Side): Promise<Job[]> {
  const had = new Map<string, InTarget>()
  for (const id of await target.store.removed()) had.set(id, 'removal')
  for (const { id } of await target.store.list()) had.set(id, 'log')
  const jobs = new Map<string, Job['run']>()
  for (const id of await source.store.removed()) jobs.set(id, () => copyRemoval(target, id))
  for (const log of await source.store.list()) jobs.set(log.id, () => copyJournal(source, target, log, had.get(log.id)))
  return [...jobs].map(([id, run]) => ({ id, run }))
}

/** One bad journal doesn't hold up the rest, but a database that is away ends the copy. */
async function attempt(job: Job): Promise<CopyResult> {
  try {
    return { id: job.id, ...(await job.run()) }
  } catch (error) {
    const { code, message } = error as StoreError
    if (code === 'unavailable' || code === 'unknown') throw error
    return { id: job.id, outcome: 'failed', note: message }
  }
}
