import type { Dirent } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { hasCode } from '@inkfirst/core'

/** The home folder of a program that is started with this environment. */
export function homeIn(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir()
}

/** The paths of the files and folders directly in these folders. A missing or unreadable folder has none. */
export async function entriesOf(folders: string[]): Promise<string[]> {
  const list = async (folder: string): Promise<string[]> =>
    (await readFolder(folder)).map(({ name }) => join(folder, name))
  return (await Promise.all(folders.map(list))).flat()
}

/** A missing or unreadable folder reads as empty, so that it can't hide the others. */
export function readFolder(folder: string): Promise<Dirent[]> {
  return readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP')) return []
    throw error
  })
}

/** Deletes these files and folders with all that they hold, for an agent's `forget`. A missing path is no error. */
export async function eraseAll(paths: string[]): Promise<void> {
  // On Windows, a file that a scanner has open can't be deleted for a moment.
  for (const path of paths) await rm(path, { recursive: true, force: true, maxRetries: 5 })
}
