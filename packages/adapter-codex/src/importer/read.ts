import { sessionIdOf, SkippedLines } from '@inkfirst/adapter-kit/files'
import type { ImportEvent } from '@inkfirst/core'
import QuickLRU from 'quick-lru'
import { Bookmark, type Mark } from './bookmark.ts'
import { finderFor, readLines } from './files.ts'
import { Header, lineOf } from './line.ts'
import { Repeats } from './repeats.ts'
import { RolloutReader, type Spawn } from './rollout-reader.ts'

/** How far the rollout (under '') and each that it names (under its id) were read. */
export type Marks = Record<string, Mark>

type Base = NonNullable<Header['history_base']>

interface Thread {
  reader: RolloutReader
  repeats: Repeats
}

/**
 * A rollout's events, with those of the rollouts that it names in their places. It yields what lies past `marks`,
 * and moves them. What lies before is read too, since later lines may repeat or answer it.
 */
export function readRollout(path: string, codexHome: string, marks: Marks): AsyncGenerator<ImportEvent[]> {
  const find = finderFor(path, codexHome)
  const turns = new QuickLRU<string, true>({ maxSize: 100_000 })
  const visited = new Set([sessionIdOf(path)])

  const threadUnder = (parent?: string): Thread => ({
    reader: new RolloutReader(parent),
    repeats: new Repeats(turns, parent !== undefined),
  })

  /** Each rollout is read once, however many lines name it. */
  const take = async (id: string): Promise<string | undefined> =>
    visited.has(id) ? undefined : visited.add(id) && find(id)

  async function* readSubagent({ call, thread }: Spawn): AsyncGenerator<ImportEvent[]> {
    const file = await take(thread)
    if (!file) return
    // The task ties the key to its call, also for what the subagent says after the call has returned.
    if (marks[thread] === undefined) yield [{ type: 'task', key: call, running: true }]
    yield* readFile(file, thread, threadUnder(call))
  }

  async function* readBase(base: Base, thread: Thread, isNew: boolean): AsyncGenerator<ImportEvent[]> {
    const file = await take(base.thread_id)
    const text = `The start of this chat is missing. It is in the rollout ${base.thread_id}, which was not found.`
    // If it is found only by a later import, it can no longer be put first.
    if (file && (isNew || base.thread_id in marks)) yield* readFile(file, base.thread_id, thread, base)
    else if (isNew) yield [{ type: 'notice', reason: 'damage', text }]
  }

  async function* readFile(file: string, name: string, thread: Thread, end?: Base): AsyncGenerator<ImportEvent[]> {
    const { reader, repeats } = thread
    const bookmark = new Bookmark(marks[name])
    const skipped = new SkippedLines(file)
    const events: ImportEvent[] = []
    let isFirst = true

    reading: for await (const jsonLines of readLines(file)) {
      for (const jsonLine of jsonLines) {
        const lines = jsonLine.records.flatMap((record) => lineOf(record) ?? [])
        if (end && isPast(end, jsonLine.start, lines[0]?.ordinal)) break reading
        const isNew = bookmark.pass(jsonLine, lines)
        if (isNew) events.push(...skipped.note(jsonLine))

        for (const line of lines) {
          const base = isFirst && line.type === 'session_meta' && Header.parse(line.payload).history_base
          isFirst = false
          // What a subagent inherits is in the chat already.
          if (base && reader.parent === undefined) yield* readBase(base, thread, isNew)
          for (const event of repeats.has(line) ? [] : reader.read(line)) {
            if (event.type === 'spawn') {
              yield events.splice(0)
              yield* readSubagent(event)
            } else if (isNew) events.push(event)
          }
        }
      }
      yield events.splice(0)
    }
    marks[name] = bookmark.mark
    yield [...events, ...skipped.flush()]
  }

  return readFile(path, '', threadUnder())
}

/** Ordinals go first, since they still hold in a file whose line ends were changed. */
function isPast(
  { end_ordinal_exclusive: endOrdinal, end_byte_offset: endByte }: Base,
  start: number,
  ordinal?: number,
): boolean {
  return ordinal !== undefined && endOrdinal !== undefined ? ordinal >= endOrdinal : start >= (endByte ?? Infinity)
}
