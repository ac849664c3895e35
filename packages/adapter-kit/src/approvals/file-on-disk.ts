import { isUtf8 } from 'node:buffer'
import { closeSync, constants, openSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { hasCode } from '@inkfirst/core'
import { realPath } from './real-path.ts'

/** A larger file is not shown, because a diff is journalled and sent to every reader whole. */
const MOST_BYTES = 2 * 1024 * 1024

/** What is at a path now. */
export interface FileOnDisk {
  path: string
  /** Where a write to it lands, through every symbolic link. */
  landing: string
  /** Whether the path's last name is itself a link. */
  isLink: boolean
  /** An `opaque` file has content that can't be shown. A `special` one is a pipe, a socket or a device. */
  kind: 'missing' | 'text' | 'opaque' | 'folder' | 'special'
  /** Empty unless the kind is `text`. */
  text: string
  /** What it is, in words, where its text can't be shown. */
  summary?: string
}

/** Reads what is at an absolute path now, for a `FileChange`. It never throws, and never opens a pipe or a device. */
export function fileOnDisk(path: string): FileOnDisk {
  const landing = realPath(path)
  const isLink = landing !== join(realPath(dirname(path)), basename(path))
  return { path, landing, isLink, text: '', ...contentOf(path) }
}

function contentOf(path: string): Pick<FileOnDisk, 'kind' | 'summary'> & { text?: string } {
  try {
    const stats = statSync(path)
    if (stats.isDirectory()) return { kind: 'folder', summary: 'a folder' }
    if (!stats.isFile()) return { kind: 'special', summary: 'a pipe, socket or device' }
    const size = `${stats.size.toLocaleString('en')} bytes`
    if (stats.size > MOST_BYTES) return { kind: 'opaque', summary: `a large file of ${size}` }
    const bytes = readWithoutWaiting(path)
    if (bytes.includes(0) || !isUtf8(bytes)) return { kind: 'opaque', summary: `a binary file of ${size}` }
    return { kind: 'text', text: bytes.toString() }
  } catch (error) {
    return hasCode(error, 'ENOENT', 'ENOTDIR') ? { kind: 'missing' } : { kind: 'opaque', summary: 'an unreadable file' }
  }
}

/** The file may have been swapped for a pipe since it was looked at. */
function readWithoutWaiting(path: string): Buffer {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    return readFileSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}
