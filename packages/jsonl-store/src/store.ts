import { statSync } from 'node:fs'
import { readdir, rm, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import type { Store } from '@inkfirst/core/log'
import { createLog, DRAFT_SUFFIX } from './create-log.ts'
import { makeFolder, PRIVATE_FILE, syncFolder } from './disk.ts'
import { isMissing, openError } from './errors.ts'
import { checkId, isSafeId } from './id.ts'
import { openLocked } from './lock.ts'
import { openLog } from './open-log.ts'
import { FileReader } from './reader.ts'
import { TORN_SUFFIX } from './recovery.ts'

const LOG_SUFFIX = '.jsonl'
const REMOVED_SUFFIX = '.removed'

/** A folder with one `<id>.jsonl` for each log. The folder is made at the first write. */
export function jsonlStore(directory: string): Store {
  const folder = resolve(directory)
  const pathOf = (id: string, suffix = LOG_SUFFIX): string => join(folder, checkId(id) + suffix)
  const names = (): Promise<string[]> => unlessMissing(folder, readdir(folder)).then((found) => found ?? [])
  const idsWith = async (suffix: string): Promise<string[]> =>
    (await names()).flatMap((name) => (name.endsWith(suffix) ? name.slice(0, -suffix.length) : [])).filter(isSafeId)

  return {
    async list() {
      return (await idsWith(LOG_SUFFIX)).flatMap((id) => {
        const stats = statSync(pathOf(id), { throwIfNoEntry: false })
        return stats?.isFile() ? { id, modified: stats.mtimeMs, size: stats.size } : []
      })
    },

    async create(id, events, { modified } = {}) {
      await createLog(pathOf(id), events, modified)
      await rm(pathOf(id, REMOVED_SUFFIX), { force: true })
    },

    open: async (id, options) => openLog(pathOf(id), { ...options, create: false }),

    read: (id) => new FileReader(pathOf(id)),

    async remove(id, { remember } = {}) {
      const path = pathOf(id)
      const lock = await unlessMissing(path, openLocked(path, false))
      try {
        await makeFolder(folder)
        if (remember) await writeFile(pathOf(id, REMOVED_SUFFIX), '', { mode: PRIVATE_FILE })
        const tails = (await names()).filter((name) => name.replace(/\d+-\d+$/, '') === id + LOG_SUFFIX + TORN_SUFFIX)
        // The log goes last, so that a crash can't leave its text behind with no log to delete.
        for (const name of [...tails, id + LOG_SUFFIX + DRAFT_SUFFIX]) await rm(join(folder, name), { force: true })
        await rm(path, { force: true })
        await syncFolder(folder)
      } finally {
        await lock?.close()
      }
    },

    removed: () => idsWith(REMOVED_SUFFIX),
  }
}

function unlessMissing<T>(path: string, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (isMissing(error)) return undefined
    throw openError(path, error)
  })
}
