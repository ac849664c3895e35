import fs from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { blocksForward, readAt } from './blocks.ts'
import { syncFile, writeBytes } from './disk.ts'

// The kernel marks the pages of a failed fsync clean, so the next one succeeds without them. They must be written again.

/** The lines that a writer had not synced when an fsync failed, and the file's size then. */
const doubtedEnds = new Map<string, { offset: number; bytes: Buffer; size: number }>()
/** Files whose fsync failed with no writer to know what it held: one that a killed process left unsynced, say. */
const doubtedFiles = new Set<string>()
/** The open logs, each to be told if an fsync of its file fails in a reader. */
export const writers = new Map<string, (cause: unknown) => void>()

/** The header's id is not enough, since a copy of the file has it too. Nor is the inode, which is used again. */
export function doubtKey(file: FileHandle, fileId: string): string {
  const { dev, ino } = fs.fstatSync(file.fd, { bigint: true })
  return `${dev}.${ino}.${fileId}`
}

/** It writes them again at once too, since the next to open the file may be another process. */
export function doubtEnd(file: FileHandle, path: string, key: string, offset: number, text: string): void {
  const end = { offset, bytes: Buffer.from(text), size: Infinity }
  doubtedEnds.set(key, end)
  try {
    overwrite(file, path, end.bytes, offset)
    end.size = fs.fstatSync(file.fd).size
  } catch {
    // The next open tries again, and reports it.
  }
}

/** For a reader: syncs a file of this size, and says how much of it is surely on disk. */
export async function syncedSize(file: FileHandle, key: string, size: number): Promise<number> {
  await syncOrDoubt(file, key)
  const end = doubtedEnds.get(key)
  // One that has grown since was taken up by another process.
  return end && size <= end.size ? Math.min(size, end.offset) : size
}

async function syncOrDoubt(file: FileHandle, key: string): Promise<void> {
  await syncFile(file.fd).catch((error: unknown) => {
    doubtedFiles.add(key)
    writers.get(key)?.(error)
    throw error
  })
}

/** With the writer's lock: runs a repair on the file as it was written, and leaves all of it on disk. */
export async function withoutDoubt<T>(
  file: FileHandle,
  path: string,
  key: string,
  repair: () => Promise<T>,
): Promise<T> {
  await rewriteDoubted(file, path, key)
  const repaired = await repair()
  await syncOrDoubt(file, key).catch(async (error: unknown) => {
    await rewriteDoubted(file, path, key).catch(() => {})
    throw error
  })
  doubtedEnds.delete(key)
  doubtedFiles.delete(key)
  return repaired
}

async function rewriteDoubted(file: FileHandle, path: string, key: string): Promise<void> {
  const end = doubtedEnds.get(key)
  if (end) {
    const found = await readAt(file, end.offset, end.bytes.length)
    // Other bytes there, or a file that ends sooner, mean that someone has repaired it since.
    if ((await file.stat()).size >= end.offset && found.every((byte, i) => byte === 0 || byte === end.bytes[i]))
      overwrite(file, path, end.bytes, end.offset)
  }
  if (!doubtedFiles.has(key)) return
  for await (const { bytes, offset } of blocksForward(file, 0, (await file.stat()).size))
    overwrite(file, path, bytes, offset)
}

/** The writer's own descriptor only appends, so this opens a second one, and makes sure that it is of the same file. */
function overwrite(file: FileHandle, path: string, bytes: Buffer, offset: number): void {
  const fd = fs.openSync(path, 'r+')
  try {
    const inodeOf = (descriptor: number): bigint => fs.fstatSync(descriptor, { bigint: true }).ino
    if (inodeOf(fd) === inodeOf(file.fd)) writeBytes(fd, bytes, offset)
  } finally {
    fs.closeSync(fd)
  }
}
