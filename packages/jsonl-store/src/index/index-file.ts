import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { crc32 } from 'node:zlib'
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../disk.ts'
import type { Table } from './table.ts'

export interface SavedIndex {
  table: Table
  /** The folder's time of change, if the table was level with it and its process was about to end. */
  folderTime?: bigint
}

/** A store's saved index. It can be deleted at any time, and one that can't be read or written is done without. */
export class IndexFile {
  /** In a folder of its own, so that saving it doesn't change the store's folder. */
  readonly #home: string
  readonly #path: string

  constructor(private readonly folder: string) {
    this.#home = join(folder, '.index')
    this.#path = join(this.#home, 'table-1')
  }

  get exists(): boolean {
    return fs.existsSync(this.#path)
  }

  /** It changes when a log is added or removed, and at each `touchFolder`. */
  get folderTime(): bigint | undefined {
    try {
      return fs.statSync(this.folder, { bigint: true }).mtimeNs
    } catch {
      return undefined
    }
  }

  /** A writer calls this first, so that the saved index is not trusted if that process dies before it saves another. */
  touchFolder(): void {
    try {
      if (this.exists) fs.utimesSync(this.folder, new Date(), new Date())
    } catch {
      // The check that follows each start finds the change.
    }
  }

  async load(): Promise<SavedIndex | undefined> {
    try {
      const bytes = await readFile(this.#path)
      const body = bytes.subarray(0, -4)
      return crc32(body) === bytes.readUInt32BE(body.length) ? (deserialize(body) as SavedIndex) : undefined
    } catch {
      return undefined
    }
  }

  async prepare(): Promise<void> {
    await mkdir(this.#home, { mode: PRIVATE_FOLDER }).catch(() => {})
  }

  async save(index: SavedIndex): Promise<void> {
    const [body, checksum] = [serialize(index), Buffer.alloc(4)]
    checksum.writeUInt32BE(crc32(body))
    const draft = join(this.#home, randomUUID())
    await writeFile(draft, [body, checksum], { mode: PRIVATE_FILE })
      .then(() => rename(draft, this.#path))
      .catch(() => rm(draft, { force: true }).catch(() => {}))
  }
}
