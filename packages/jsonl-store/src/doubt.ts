import fs from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { readAt } from './blocks.ts'
import { syncFile, writeWhole } from './disk.ts'

/** What a failed fsync may have dropped. The kernel marks such pages clean, so they must be written again. */
const doubted = new Map<string, { offset: number; text: string }>()

/** The header's id is not enough, since a copy of the file has it too. Nor is the inode, which is used again. */
export function doubtKey(file: FileHandle, fileId: string): string {
  const { dev, ino } = fs.fstatSync(file.fd, { bigint: true })
  return `${dev}.${ino}.${fileId}`
}

export function doubt(key: string, offset: number, text: string): void {
  doubted.set(key, { offset, text })
}

export async function rewriteDoubted(file: FileHandle, key: string): Promise<void> {
  const lost = doubted.get(key)
  if (!lost) return
  const ours = Buffer.from(lost.text)
  const found = await readAt(file, lost.offset, ours.length)
  // Other bytes there, or a file that ends sooner, mean that someone has repaired it since.
  if ((await file.stat()).size >= lost.offset && found.every((byte, i) => byte === 0 || byte === ours[i])) {
    writeWhole(file.fd, lost.text, ours.length, lost.offset)
    await syncFile(file.fd)
  }
  doubted.delete(key)
}
