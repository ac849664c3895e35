import { createReadStream, existsSync } from 'node:fs'
import { basename, dirname, join, normalize, sep } from 'node:path'
import { filesUnder, type JsonLine, readJsonLines, sessionIdOf } from '@inkfirst/adapter-kit/files'
import { Decompress } from 'fzstd'

/** Four bytes of zstd can stand for 128 KiB, so memory stays flat only if they are taken a few at a time. */
const COMPRESSED_STEP = 512

export function isRollout(path: string): boolean {
  return /\.jsonl(\.zst)?$/.test(path)
}

/** Codex compresses a rollout that has been quiet, and unpacks it to go on. This is the form that it has now. */
export function currentForm(path: string): string {
  const plain = path.replace(/\.zst$/, '')
  return [path, plain, `${plain}.zst`].find((form) => existsSync(form)) ?? path
}

export function readLines(path: string): AsyncGenerator<JsonLine<object>[]> {
  const bytes = createReadStream(path)
  // The items nested in a `compacted` line look like the first generation's lines, so those are not salvaged.
  return readJsonLines(path.endsWith('.zst') ? unpacked(bytes) : bytes, (value) => 'payload' in value)
}

async function* unpacked(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const blocks: Buffer[] = []
  const zstd = new Decompress((block) => blocks.push(Buffer.from(block.buffer, block.byteOffset, block.length)))
  const push = (bytes: Uint8Array, isLast = false): boolean => {
    try {
      zstd.push(bytes, isLast)
      return true
    } catch {
      blocks.push(Buffer.from('\0')) // The rest is lost, and is reported as a damaged last line.
      return false
    }
  }
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += COMPRESSED_STEP) {
      const isIntact = push(chunk.subarray(start, start + COMPRESSED_STEP))
      yield* blocks.splice(0)
      if (!isIntact) return
    }
  }
  push(new Uint8Array(), true)
  yield* blocks
}

/** The Codex home that a rollout lies in. For a file that was copied out of one, its own folder. */
export function homeOf(path: string): string {
  const folders = normalize(dirname(path)).split(sep)
  const sessions = folders.findLastIndex((name) => name === 'sessions' || name === 'archived_sessions')
  return sessions < 0 ? dirname(path) : folders.slice(0, sessions).join(sep)
}

/** A revert moves a thread to a new file, `<thread id>_<rollout id>`. This leaves out the files that it replaced. */
export function withoutReplaced<T extends { path: string }>(files: T[]): T[] {
  const threadOf = ({ path }: T): string => /([\da-f-]{36})(_[\da-f-]{36})?\.jsonl/.exec(basename(path))?.[1] ?? path
  const rolloutOf = ({ path }: T): string => (/_[\da-f-]{36}\.jsonl/.test(path) ? (sessionIdOf(path) ?? '') : '')
  const latest = new Map<string, string>()
  // Rollout ids rise with time.
  for (const file of files)
    if (rolloutOf(file) > (latest.get(threadOf(file)) ?? '')) latest.set(threadOf(file), rolloutOf(file))
  return files.filter((file) => rolloutOf(file) === (latest.get(threadOf(file)) ?? ''))
}

/** Finds the rollouts that one names by their id. The folders are read only if it names any. */
export function finderFor(path: string, codexHome: string): (id: string) => Promise<string | undefined> {
  let index: Promise<Map<string | undefined, string>> | undefined
  const build = async (): Promise<Map<string | undefined, string>> => {
    const folders = [...new Set([codexHome, homeOf(path)])].flatMap((home) =>
      ['archived_sessions', 'sessions'].map((name) => filesUnder(join(home, name), 3)),
    )
    const files = (await Promise.all([...folders, filesUnder(dirname(path), 0)])).flat()
    return new Map(files.map((file) => [sessionIdOf(file), file]))
  }
  return async (id) => (await (index ??= build())).get(id)
}
