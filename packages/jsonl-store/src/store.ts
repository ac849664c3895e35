import { existsSync, statSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import type { Store } from '@inkfirst/core/log'
import { createLog } from './create-log.ts'
import { syncFolder } from './disk.ts'
import { type StoreError, unlessMissing } from './errors.ts'
import { checkId, isSafeId } from './id.ts'
import { openLog } from './open-log.ts'
import { FileReader } from './reader.ts'
import { removeLog } from './remove-log.ts'

const LOG_SUFFIX = '.jsonl'
const REMOVED_SUFFIX = '.removed'

/** A folder with one `<id>.jsonl` for each log. The folder is made at the first write. */
export function jsonlStore(directory: string): Store {
  const folder = resolve(directory)
  const pathOf = (id: string, suffix = LOG_SUFFIX): string => join(folder, checkId(id) + suffix)
  const idsWith = async (suffix: string): Promise<string[]> => {
    const names = (await unlessMissing(folder, readdir(folder))) ?? []
    return names.flatMap((name) => (name.endsWith(suffix) ? name.slice(0, -suffix.length) : [])).filter(isSafeId)
  }
  /** A creator holds its lock until after the rename, and that is no writer to be refused for. */
  const creating = new Map<string, Promise<unknown>>()

  const create: Store['create'] = async (id, events, { modified } = {}) => {
    const created = createLog(pathOf(id), events, modified)
    const all = Promise.allSettled([creating.get(id), created])
    creating.set(id, all)
    void all.then(() => creating.get(id) === all && creating.delete(id))
    await created
    const marker = pathOf(id, REMOVED_SUFFIX)
    if (!existsSync(marker)) return
    await rm(marker, { force: true })
    await syncFolder(folder)
  }

  return {
    async list() {
      return (await idsWith(LOG_SUFFIX)).flatMap((id) => {
        const stats = statSync(pathOf(id), { throwIfNoEntry: false })
        return stats?.isFile() ? { id, modified: stats.mtimeMs, size: stats.size } : []
      })
    },

    create,

    async open(id, options) {
      if (options.create && !existsSync(pathOf(id))) {
        await create(id, []).catch((error: StoreError) => {
          if (error.code !== 'already_exists') throw error
        })
      }
      await creating.get(id)
      return openLog(pathOf(id), { ...options, create: false })
    },

    read: (id) => new FileReader(pathOf(id)),

    remove: async (id, { remember } = {}) => removeLog(pathOf(id), remember ? pathOf(id, REMOVED_SUFFIX) : undefined),

    removed: () => idsWith(REMOVED_SUFFIX),
  }
}
