import fs from 'node:fs'
import { attempt } from '../errors.ts'
import { paced } from '../index/paced.ts'
import { isHeld } from './held-file.ts'
import type { MembersFolder } from './members-folder.ts'
import { eraseIfDead } from './presence.ts'

// A log's mark holds the id of the member that has it open, and is written only under the log's lock.
// A mark that names no live member means that the log is abandoned. A handover leaves it empty.

export const NOBODY = ''

export function readMark(folder: MembersFolder, log: string): string | undefined {
  const path = folder.markOf(log)
  return fs.existsSync(path) ? attempt(() => fs.readFileSync(path, 'utf8')) : undefined
}

export function writeMark(folder: MembersFolder, log: string, member: string): void {
  const fd = folder.isTrusted ? attempt(() => folder.openFile(folder.markOf(log), fs.constants.O_TRUNC)) : undefined
  if (fd === undefined) return
  attempt(() => fs.writeFileSync(fd, member))
  attempt(() => fs.closeSync(fd))
}

export function eraseMark(folder: MembersFolder, log: string): void {
  if (!fs.existsSync(folder.markOf(log)) || !folder.isTrusted) return
  attempt(() => fs.unlinkSync(folder.markOf(log)))
  folder.removeIfEmpty()
}

export function liveOwnerOf(folder: MembersFolder, log: string): string | undefined {
  const member = readMark(folder, log)
  return member && folder.isAlive(member) ? member : undefined
}

/** Finds the abandoned logs. On the way it erases the files of dead members, and the marks of logs that are gone. */
export async function findAbandoned(
  folder: MembersFolder,
  self: { id: string; has(log: string): boolean },
): Promise<string[]> {
  const { members, marked } = folder.list()
  const live = new Set(members.filter((member) => !eraseIfDead(folder, member)))
  live.delete(self.id) // A restored backup can name it in the mark of a log that it has since closed.
  const abandoned: string[] = []
  await paced(marked, (log) => {
    const member = self.has(log) ? undefined : readMark(folder, log)
    if (member === undefined || live.has(member)) return
    const path = folder.store.pathOf(log)
    if (!fs.existsSync(path)) eraseMark(folder, log)
    else if (!isHeld(path)) abandoned.push(log)
  })
  return abandoned
}
