import { readdir, rm } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { hasCode } from '@inkfirst/core'

/** The home folder of a program that is started with this environment. */
export function homeIn(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir()
}

/** The paths of all that is directly in these folders. A path that is no folder, or is closed to us, has none. */
export async function entriesOf(folders: string[]): Promise<string[]> {
  const list = async (folder: string): Promise<string[]> => {
    const names = await readdir(folder).catch((error: unknown) => {
      if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP')) return []
      throw error
    })
    return names.map((name) => join(folder, name))
  }
  return (await Promise.all(folders.map(list))).flat()
}

export async function eraseAll(paths: string[]): Promise<void> {
  // On Windows, a file that a scanner has open can't be deleted for a moment.
  for (const path of paths) await rm(path, { recursive: true, force: true, maxRetries: 5 })
}
