import { stat } from 'node:fs/promises'
import { type Importer, textOf, titleOf } from '@inkfirst/core'
import { sessionIdOf } from '@inkfirst/core/node'
import { isHostSession } from '../session-id.ts'
import { Line, readLines, Title } from './line.ts'
import { TranscriptReader } from './transcript-reader.ts'

const HEAD_LINES = 2000
const TAIL_BYTES = 64 * 1024

/** Reads up to the first typed message, and then the end of the file, where Claude Code repeats its title. */
export const describe: Importer['describe'] = async (path) => {
  const reader = new TranscriptReader()
  const title = new Title()
  let cwd: string | undefined
  let opening: string | undefined
  let hasMessage = false

  head: for await (const lines of readLines(path)) {
    for (const { records, number } of lines) {
      for (const line of records.map((record) => Line.parse(record))) {
        title.note(line)
        cwd ??= line.cwd
        hasMessage ||= (line.type === 'user' || line.type === 'assistant') && line.message !== undefined
        for (const event of reader.read(line)) {
          if (event.type === 'user' && !event.kind) opening ||= titleOf(textOf(event.content))
        }
      }
      if (opening || number >= HEAD_LINES) break head
    }
  }
  if (!hasMessage) return undefined

  for await (const lines of readLines(path, Math.max(0, (await stat(path)).size - TAIL_BYTES))) {
    for (const record of lines.flatMap(({ records }) => records))
      if (!('message' in record)) title.note(Line.parse(record))
  }
  return { title: titleOf(title.text ?? opening ?? ''), cwd, startedByHost: isHostSession(sessionIdOf(path)) }
}
