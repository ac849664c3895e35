import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Lock } from '@inkfirst/core/log'
import { makeFolder } from '../disk.ts'
import { StoreError } from '../errors.ts'
import { nativeLock } from '../native-lock.ts'
import { HeldFile, isHeld } from './held-file.ts'
import type { MembersFolder } from './members-folder.ts'

const CHECK_MS = 1000
const MOST_TRIES = 20
const READ_ONLY = ['EROFS', 'EACCES', 'EPERM']
/** Another process made or removed the members' folder at the same moment. */
const RACED = ['EEXIST', 'ENOENT']

export async function tryNamedLock(folder: MembersFolder, name: string): Promise<Lock | undefined> {
  nativeLock() // Loaded first, so that a missing addon is not reported as a failure of the disk.
  const path = join(folder.path, `${createHash('sha256').update(name).digest('hex')}.lock`)
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    try {
      await makeFolder(folder.store.path)
      folder.make()
      const file = HeldFile.take(path, folder.openFile(path))
      if (file) return lockOn(file, folder)
      if (isHeld(path)) return undefined
    } catch (cause) {
      const { code = '' } = cause as NodeJS.ErrnoException
      // A folder that can't be written serves one process, so the job is this one's.
      if (READ_ONLY.includes(code)) return { lost: new Promise(() => {}), release: async () => {} }
      if (!RACED.includes(code) || tries === MOST_TRIES)
        throw new StoreError('open_failed', `Could not take the lock "${name}" in ${folder.path}`, cause)
    }
    await sleep(5)
  }
  return undefined
}

function lockOn(file: HeldFile, folder: MembersFolder): Lock {
  let timer: NodeJS.Timeout | undefined
  const lost = new Promise<void>((resolve) => {
    timer = setInterval(() => file.isInPlace || resolve(), CHECK_MS).unref()
  })
  return {
    lost,
    async release() {
      if (!timer) return
      clearInterval(timer)
      timer = undefined
      file.release()
      folder.removeIfEmpty()
    },
  }
}
