import { type FileHandle, open, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import type { TornTail } from '@inkfirst/core/log'
import { blocksForward, NEWLINE, readAt } from './blocks.ts'
import type { LineEnd } from './cursor.ts'
import { PRIVATE_FILE, syncFile, syncFolder, writeWhole } from './disk.ts'
import { lineBefore } from './seek.ts'

export const TORN_SUFFIX = '.torn-'

/** What a failed fsync may have dropped, by file id. The kernel marks such pages clean, so they are written again. */
const doubted = new Map<string, { offset: number; text: string }>()

export function doubt(fileId: string, offset: number, text: string): void {
  doubted.set(fileId, { offset, text })
}

export interface Recovered {
  last: LineEnd
  size: number
  tornTail?: TornTail
}

/** Leaves the file ending in an intact line and its newline, and on disk. */
export async function recover(file: FileHandle, path: string, fileId: string): Promise<Recovered> {
  await rewriteDoubted(file, fileId)
  const { size } = await file.stat()
  const last = await lineBefore(file, size)
  const ending = (await readAt(file, last.end, 256)).toString('latin1')
  const isClean = last.end + ending.length === size && /^\s*$/.test(ending)
  const tornTail = isClean
    ? undefined
    : await saveTail(file, path, last.end + /^(\r?\n)?/.exec(ending)![0].length, size)

  const newline = last.end > 0 ? '\n' : ''
  if (!isClean || ending !== newline) {
    await file.truncate(last.end)
    writeWhole(file.fd, newline, newline.length, last.end)
  }
  await syncFile(file.fd)
  doubted.delete(fileId)
  return { last, size: last.end + newline.length, tornTail }
}

async function rewriteDoubted(file: FileHandle, fileId: string): Promise<void> {
  const lost = doubted.get(fileId)
  if (!lost) return
  const ours = Buffer.from(lost.text)
  const found = await readAt(file, lost.offset, ours.length)
  // Other bytes there mean that another process has repaired the file since.
  if (found.every((byte, i) => byte === 0 || byte === ours[i])) writeWhole(file.fd, lost.text, ours.length, lost.offset)
}

async function saveTail(file: FileHandle, path: string, start: number, end: number): Promise<TornTail> {
  const savedAs = `${path}${TORN_SUFFIX}${Date.now()}-${start}`
  const copy = await open(savedAs, 'a', PRIVATE_FILE)
  let hadWholeLine = false
  try {
    for await (const { bytes } of blocksForward(file, start, end)) {
      hadWholeLine ||= bytes.includes(NEWLINE)
      await copy.appendFile(bytes)
    }
    await syncFile(copy.fd)
  } catch (error) {
    await rm(savedAs, { force: true })
    throw error
  } finally {
    await copy.close()
  }
  await syncFolder(dirname(path))
  return { bytes: end - start, hadWholeLine, savedAs }
}
