import { basename } from 'node:path'
import type { Fields, ImportEvent } from '@inkfirst/core'
import { Skipped } from '@inkfirst/core/node'
import { Line, readLines } from './line.ts'
import { Subagents } from './subagents.ts'
import { TranscriptReader } from './transcript-reader.ts'

/** How far the transcript (under '') and each subagent's file were read. */
type Offsets = Record<string, number>

/** What was read before is read again without being yielded, since later lines may repeat or answer it. */
export async function* readTranscript(path: string, from = '{}'): AsyncGenerator<ImportEvent> {
  const offsets = JSON.parse(from) as Offsets
  const subagents = await Subagents.of(path)

  async function* readFile(file: string, parent?: string): AsyncGenerator<ImportEvent[]> {
    const name = parent === undefined ? '' : basename(file)
    const done = offsets[name] ?? 0
    const reader = new TranscriptReader()
    const skipped = new Skipped(file)
    let isNew = false
    let events: ImportEvent[] = []

    for await (const lines of readLines(file)) {
      for (const jsonLine of lines) {
        if (!isNew && jsonLine.start >= done) {
          isNew = true
          reader.flush()
          if (parent !== undefined) events.push({ type: 'task', key: parent, running: true })
        }
        offsets[name] = Math.max(done, jsonLine.end)
        if (isNew) events.push(...skipped.note(jsonLine))
        for (const line of jsonLine.records.map((record) => Line.parse(record))) {
          for (const event of reader.read(line, parent)) {
            // A subagent's items follow its call, or else come before the call's result.
            if (isNew && event.type !== 'tool_result') events.push(event)
            const child =
              event.type === 'tool_call'
                ? subagents.takeByCall(event.key)
                : event.type === 'tool_result' && subagents.take((line.toolUseResult as Fields | undefined)?.agentId)
            if (child) {
              yield events.splice(0)
              yield* readFile(child, 'key' in event ? event.key : undefined)
            }
            if (isNew && event.type === 'tool_result') events.push(event)
          }
        }
      }
      yield events
      events = []
    }
    if (isNew) yield [...reader.flush(), ...skipped.flush()]
  }

  for await (const events of readFile(path)) yield* events
  for (const agent of subagents.rest) {
    const file = subagents.take(agent)
    if (file) for await (const events of readFile(file, `agent-${agent}`)) yield* events
  }
  yield { type: 'position', position: JSON.stringify(offsets) }
}
