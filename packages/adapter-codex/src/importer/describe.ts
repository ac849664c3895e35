import { type ImportEvent, textOf } from '@inkfirst/core'
import { readLines } from './files.ts'
import { Header, lineOf } from './line.ts'

const HEAD_LINES = 100
const HEAD_EVENTS = 500

/** Undefined if the file does not begin like a rollout. Empty if it does, but has lost its header. */
export async function headerOf(path: string): Promise<Header | undefined> {
  for await (const lines of readLines(path)) {
    for (const { records, number } of lines) {
      const [line] = records.flatMap((record) => lineOf(record) ?? [])
      if (line) return line.type === 'session_meta' ? Header.parse(line.payload) : {}
      if (number >= HEAD_LINES) return undefined
    }
  }
  return undefined
}

/** Reads up to the first typed message. Undefined if there is no conversation. */
export async function openingOf(
  batches: AsyncIterable<ImportEvent[]>,
): Promise<{ title: string; cwd?: string } | undefined> {
  let [count, hasMessage] = [0, false]
  let title: string | undefined
  let cwd: string | undefined
  for await (const events of batches) {
    for (const event of events) {
      if (event.type === 'settings') [title, cwd] = [event.title ?? title, event.cwd ?? cwd]
      if (event.type === 'user' && !event.kind && textOf(event.content))
        return { title: title ?? textOf(event.content), cwd }
      hasMessage ||=
        event.type === 'text' || event.type === 'tool_call' || (event.type === 'user' && event.kind !== 'context')
    }
    if (hasMessage && (count += events.length) >= HEAD_EVENTS) break
  }
  return hasMessage ? { title: title ?? '', cwd } : undefined
}
