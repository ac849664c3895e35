import fs from 'node:fs'
import { mkdir, open } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'

export const PRIVATE_FILE = 0o600
const PRIVATE_FOLDER = 0o700

/** Runs on the thread pool. It covers the file's length too, which is all the metadata that a log needs. */
export function syncFile(fd: number): Promise<void> {
  return new Promise((resolve, reject) => fs.fdatasync(fd, (error) => (error ? reject(error) : resolve())))
}

/** Makes a create, rename or delete in this folder durable. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return // A folder can't be opened there.
  const folder = await open(path, 'r')
  await folder.sync().finally(() => folder.close())
}

export async function makeFolder(path: string): Promise<void> {
  const first = await mkdir(resolve(path), { recursive: true, mode: PRIVATE_FOLDER })
  for (let made = resolve(path); first && made.length >= first.length; made = dirname(made))
    await syncFolder(dirname(made))
}

/** After a short write, writing the rest either works or throws the cause. */
export function writeWhole(fd: number, text: string, bytes: number, offset: number): void {
  let written = fs.writeSync(fd, text, offset)
  if (written === bytes) return
  const buffer = Buffer.from(text)
  while (written < bytes) {
    const more = fs.writeSync(fd, buffer, written, bytes - written, offset + written)
    if (more === 0) throw new Error(`only ${written} of ${bytes} bytes were written`)
    written += more
  }
}
