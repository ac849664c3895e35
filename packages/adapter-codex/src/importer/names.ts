import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { homeOf, readLines } from './files.ts'

const Entry = z.object({ id: z.string(), thread_name: z.string() })

/** The names that threads were given. Codex appends them to one file, which is read again only when it has changed. */
export class Names {
  #last?: { version: string; byThread: Promise<Map<string, string>> }

  async of(rollout: string, thread = ''): Promise<string | undefined> {
    const file = join(homeOf(rollout), 'session_index.jsonl')
    const stats = await stat(file).catch(() => undefined)
    if (!stats) return undefined
    const version = [file, stats.size, stats.mtimeMs].join()
    if (this.#last?.version !== version) this.#last = { version, byThread: readIndex(file) }
    // An unreadable file of names must not fail an import.
    return (await this.#last.byThread.catch(() => undefined))?.get(thread)
  }
}

async function readIndex(file: string): Promise<Map<string, string>> {
  const names = new Map<string, string>()
  for await (const lines of readLines(file)) {
    for (const record of lines.flatMap(({ records }) => records)) {
      const entry = Entry.safeParse(record).data
      if (entry) names.set(entry.id, entry.thread_name)
    }
  }
  return names
}
