import { constants } from 'node:fs'
import { type FileHandle, open, stat } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { APPENDING, PRIVATE_FILE } from './disk.ts'
import { StoreError } from './errors.ts'
import { nativeLock } from './native-lock.ts'

/** Windows locks keep readers out, so there the lock is on a byte far past the data. */
const RANGE: [offset: number, length: number] = process.platform === 'win32' ? [2 ** 52, 1] : [0, 0]
const MOST_TRIES = 100

/** False if another handle's lock is in the way. */
export function takeLock(fd: number, options?: { shared: boolean }): boolean {
  return nativeLock().tryLock(fd, ...RANGE, options)
}

/** Whether another handle has the writer's lock. It finds out by taking a shared lock for an instant. */
export function hasWriter(file: FileHandle): boolean {
  if (!takeLock(file.fd, { shared: true })) return true
  nativeLock().unlock(file.fd, ...RANGE)
  return false
}

/** Opens a file with the writer's lock, which the OS frees when the handle closes or its process dies. */
export async function openLocked(path: string, create: boolean): Promise<FileHandle> {
  nativeLock() // If it can't be loaded, no file is made.
  const file = await open(path, constants.O_RDWR | APPENDING | (create ? constants.O_CREAT : 0), PRIVATE_FILE)
  try {
    for (let tries = 1; !takeLock(file.fd); tries++) {
      if (hasWriter(file) || tries === MOST_TRIES)
        throw new StoreError('locked', `${path} is open in another writer. Close that first`)
      await sleep(5) // A reader was in `hasWriter` just then.
    }
    const exact = { bigint: true } as const // Windows' file ids are too long for a number.
    const [opened, named] = await Promise.all([file.stat(exact), stat(path, exact).catch(() => undefined)])
    if (opened.ino === named?.ino) return file
  } catch (error) {
    await file.close()
    throw error
  }
  // The last holder renamed or deleted the file between our open and our lock.
  await file.close()
  return openLocked(path, create)
}
