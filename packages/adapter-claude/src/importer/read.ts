import { basename } from 'node:path'
import { compiled } from '@inkfirst/adapter-kit'
import type { ImportEvent } from '@inkfirst/core'
import { Bookmark, type Place } from './bookmark.ts'
import { promptOf } from './calls.ts'
import { Line, readLines } from './line.ts'
import { Subagents } from './subagents.ts'
import { TranscriptReader } from './transcript-reader.ts'

interface Reading {
  /** By the name of each subagent's file, and under '' for the transcript itself. */
  places: Record<string, Place>
  subagents: Subagents
}

/** Lines that were imported before are read again but not yielded, since later lines may repeat or answer them. */
export async function* readTranscript(path: string, from = '{}'): AsyncGenerator<ImportEvent> {
  const reading = { places: JSON.parse(from) as Reading['places'], subagents: await Subagents.of(path) }
  const reader = new TranscriptReader()
  yield* readFile(reading, reader, path, '')
  for (const { id, file } of reading.subagents.takeRest()) {
    yield* readFile(reading, reader.under(`agent-${id}`), file)
  }
  yield { type: 'position', position: JSON.stringify(reading.places) }
}

async function* readFile(
  reading: Reading,
  reader: TranscriptReader,
  path: string,
  name = basename(path),
): AsyncGenerator<ImportEvent> {
  const bookmark = new Bookmark(path, reading.places[name])
  for await (const lines of readLines(path)) {
    for (const jsonLine of lines) {
      for (const notice of bookmark.passLine(jsonLine)) yield notice
      for (const record of jsonLine.records) {
        const line = compiled(Line).parse(record)
        for (const notice of bookmark.passRecord(line)) yield notice
        for (const event of reader.read(line)) {
          // A subagent speaks after its call and before the call's result. Its file may have grown though they are old.
          const file = reading.subagents.takeFor(event, line)
          if (bookmark.isNew && event.type !== 'tool_result') yield event
          if (event.type !== 'tool_call' && event.type !== 'tool_result') continue
          const hasSubagent = file !== undefined || (event.type === 'tool_call' && promptOf(event) !== undefined)
          if (bookmark.isNew && hasSubagent) yield { type: 'task', key: event.key, running: true }
          if (file) yield* readFile(reading, reader.under(event.key), file)
          if (bookmark.isNew && event.type === 'tool_result') yield event
        }
        // The last import yielded this at its end.
        if (bookmark.isAtOldEnd) reader.flush()
      }
    }
  }
  if (bookmark.isNew) yield* reader.flush()
  yield* bookmark.passEnd()
  reading.places[name] = bookmark.place
}
