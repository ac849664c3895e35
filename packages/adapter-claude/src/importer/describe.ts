import { stat } from 'node:fs/promises'
import { sessionIdOf, titleOf } from '@inkfirst/adapter-kit/files'
import { type Importer, textOf } from '@inkfirst/core'
import { isHostSession } from '../session-id.ts'
import { Line, readLines } from './line.ts'
import { TranscriptReader } from './transcript-reader.ts'

const HEAD_LINES = 2000
const TAIL_BYTES = 64 * 1024
/** A resumed session can begin with any number of these. */
const PREAMBLE = new Set<unknown>(['summary', 'file-history-snapshot'])

/** Reads up to the first typed message, and then the end of the file, where Claude Code repeats its title. */
export const describe: Importer['describe'] = async (path) => {
  const reader = new TranscriptReader()
  const found: { title?: string; opening?: string; cwd?: string; hasMessage?: boolean } = {}
  const read = (line: Line): void => {
    found.hasMessage ||= (line.type === 'user' || line.type === 'assistant') && line.message !== undefined
    for (const event of reader.read(line)) {
      if (event.type === 'user' && !event.kind) found.opening ||= titleOf(textOf(event.content))
      if (event.type !== 'settings') continue
      found.title = event.title ?? found.title
      found.cwd ??= event.cwd
    }
  }

  let lastLine = HEAD_LINES
  head: for await (const lines of readLines(path)) {
    for (const { records, number } of lines) {
      for (const line of records.map((record) => Line.parse(record))) {
        read(line)
        if (!found.hasMessage && PREAMBLE.has(line.type)) lastLine++
      }
      if (found.opening || number >= lastLine) break head
    }
  }
  if (!found.hasMessage) return undefined

  for await (const lines of readLines(path, Math.max(0, (await stat(path)).size - TAIL_BYTES))) {
    for (const record of lines.flatMap(({ records }) => records)) read(Line.parse(record))
  }
  return { title: found.title ?? found.opening ?? '', cwd: found.cwd, unlisted: isHostSession(sessionIdOf(path)) }
}
