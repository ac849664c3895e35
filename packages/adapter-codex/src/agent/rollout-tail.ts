import { createReadStream, statSync } from 'node:fs'
import { readJsonLines } from '@inkfirst/adapter-kit/files'
import { type Line, lineOf } from '../importer/line.ts'

/** Reads the lines that Codex adds to a thread's rollout from now on. */
export class RolloutTail {
  #offset: number

  constructor(private readonly path: string) {
    this.#offset = this.#size()
  }

  /** The new lines. An unreadable file gives none, since the chat can go on without them. */
  async read(): Promise<Line[]> {
    const start = this.#offset
    const lines: Line[] = []
    if (this.#size() <= start) return lines
    try {
      for await (const some of readJsonLines(createReadStream(this.path, { start }), (value) => 'payload' in value)) {
        for (const { records, end } of some) {
          lines.push(...records.flatMap((record) => lineOf(record) ?? []))
          this.#offset = start + end
        }
      }
    } catch {}
    return lines
  }

  #size(): number {
    try {
      return statSync(this.path).size
    } catch {
      return 0
    }
  }
}
