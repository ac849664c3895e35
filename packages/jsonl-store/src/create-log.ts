import { existsSync } from 'node:fs'
import { type FileHandle, rename, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { LogEvent } from '@inkfirst/core/log'
import { makeFolder, syncFile, syncFolder } from './disk.ts'
import { StoreError } from './errors.ts'
import { newHeader } from './header.ts'
import { encodeEvent } from './line.ts'
import { openLocked } from './lock.ts'

export const DRAFT_SUFFIX = '.draft'
const WRITE_SIZE = 256 * 1024

type Events = Iterable<LogEvent> | AsyncIterable<LogEvent>

interface CreateOptions {
  modified?: number
  /** Throws to give up. It is called under the draft's lock, which keeps a removal out. */
  checkWanted: () => void
}

/** Writes a whole log into a draft, and renames it once it is on disk. The draft's lock keeps two creators apart. */
export async function createLog(path: string, events: Events, { modified, checkWanted }: CreateOptions): Promise<void> {
  const draft = path + DRAFT_SUFFIX
  const file = await onDisk(path, async () => {
    await makeFolder(dirname(path))
    return lockDraft(draft)
  })
  try {
    checkAbsent(path)
    checkWanted()
    await onDisk(path, () => file.truncate())
    await writeAll(file, path, events)
    await onDisk(path, async () => {
      if (modified !== undefined) await file.utimes(new Date(), new Date(modified))
      await syncFile(file.fd)
    })
    // The events may have been slow to come, and a rename replaces whatever is there.
    checkAbsent(path)
    await onDisk(path, () => rename(draft, path))
  } catch (error) {
    await rm(draft, { force: true })
    throw error
  } finally {
    await file.close()
  }
  await onDisk(path, () => syncFolder(dirname(path)))
}

/** Each part is written while the next is encoded. */
async function writeAll(file: FileHandle, path: string, events: Events): Promise<void> {
  let writing: Promise<unknown> = Promise.resolve()
  try {
    for await (const text of encodeAll(events)) {
      await writing
      writing = onDisk(path, () => file.writeFile(text))
      writing.catch(() => {}) // It is awaited after the next part.
    }
  } finally {
    await writing
  }
}

function checkAbsent(path: string): void {
  if (existsSync(path)) throw new StoreError('already_exists', `${path} already exists`)
}

async function* encodeAll(events: Events): AsyncGenerator<string> {
  let { text } = newHeader()
  let seq = 1
  for await (const event of events) {
    text += encodeEvent(event, ++seq).text
    if (text.length < WRITE_SIZE) continue
    yield text
    text = ''
  }
  yield text
}

async function lockDraft(draft: string): Promise<FileHandle> {
  for (;;) {
    try {
      return await openLocked(draft, true)
    } catch (error) {
      if (!(error instanceof StoreError)) throw error
      await sleep(20)
    }
  }
}

/** Tells the disk's errors from those of the events' source, which pass through as they are. */
function onDisk<T>(path: string, work: () => Promise<T>): Promise<T> {
  return work().catch((cause: unknown) => {
    throw new StoreError('write_failed', `Could not create ${path}`, cause)
  })
}
