import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'

/** macOS has the lowest limit. Node cuts a longer name short without a word, which would put the socket elsewhere. */
const LONGEST_SOCKET_PATH = 103

/** Calls `use` with a name for a socket that is short enough to bind or connect to. The name is good only during the call. */
export function withShortPath<T>(path: string, use: (path: string) => T): T {
  if (fits(path)) return use(path)
  return process.platform === 'linux' ? throughDescriptor(path, use) : throughLink(path, use)
}

function fits(path: string): boolean {
  return Buffer.byteLength(path) <= LONGEST_SOCKET_PATH
}

function throughDescriptor<T>(path: string, use: (path: string) => T): T {
  const folder = fs.openSync(dirname(path), 'r')
  try {
    return use(`/proc/self/fd/${folder}/${basename(path)}`)
  } finally {
    fs.closeSync(folder)
  }
}

export function throughLink<T>(path: string, use: (path: string) => T): T {
  const home = fs.mkdtempSync(join(tmpdir(), 'ink-'))
  try {
    const short = join(home, 'l', basename(path))
    if (!fits(short)) throw new Error(`The temporary folder ${tmpdir()} has too long a path for a socket`)
    fs.symlinkSync(dirname(path), dirname(short))
    return use(short)
  } finally {
    fs.rmSync(home, { recursive: true, force: true })
  }
}
