import { basename } from 'node:path'
import { type JsonLine, SkippedLines } from '@inkfirst/adapter-kit/files'
import type { ImportEvent } from '@inkfirst/core'
import type { Line } from './line.ts'

/** How far a file was read. It counts records, not bytes, since the next one may be glued to the last. */
export interface Place {
  lines: number
  records: number
  /** The last uuid, which shows whether the file is still the one that was read. */
  last?: string
}

const START: Place = { lines: 0, records: 0 }

/** Separates a file's new records from those that were imported before, and reports any that are missing. */
export class Bookmark {
  readonly place = { ...START }
  readonly #skipped: SkippedLines

  constructor(
    private readonly path: string,
    private readonly before: Place = START,
  ) {
    this.#skipped = new SkippedLines(path)
  }

  /** Whether the record just passed was not read before. */
  get isNew(): boolean {
    return this.place.records > this.before.records
  }

  /** Whether the record just passed was the last one that was read before. */
  get isAtOldEnd(): boolean {
    return this.place.records === this.before.records
  }

  /** Each of these returns the notices that belong at its place. */
  passLine(line: JsonLine<unknown>): ImportEvent[] {
    this.place.lines = line.number
    return line.number > this.before.lines ? this.#skipped.note(line) : []
  }

  passRecord({ uuid }: Line): ImportEvent[] {
    this.place.records++
    this.place.last = uuid ?? this.place.last
    return this.isAtOldEnd && this.place.last !== this.before.last ? [this.#rewritten()] : []
  }

  passEnd(): ImportEvent[] {
    return this.place.records < this.before.records ? [this.#rewritten()] : this.#skipped.flush()
  }

  #rewritten(): ImportEvent {
    const text = `${basename(this.path)} was rewritten after its import, so messages may be missing or repeated here.`
    return { type: 'notice', reason: 'damage', text }
  }
}
