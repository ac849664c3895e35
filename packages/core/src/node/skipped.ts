import { basename } from 'node:path'
import type { ImportEvent } from '../agent-events.ts'
import type { JsonLine } from './json-lines.ts'

/** Collects a file's damaged lines, so that a stretch of them makes one notice. */
export class Skipped {
  #stretch?: [first: number, last: number]

  constructor(private readonly path: string) {}

  /** Call it for each line. It returns the notice that belongs before the line's records. */
  note({ damaged, number, records }: JsonLine<unknown>): ImportEvent[] {
    if (damaged) this.#stretch = [this.#stretch?.[0] ?? number, number]
    return records.length ? this.flush() : []
  }

  flush(): ImportEvent[] {
    if (!this.#stretch) return []
    const [first, last] = this.#stretch
    this.#stretch = undefined
    const lines = first === last ? `line ${first}` : `lines ${first} to ${last}`
    return [
      {
        type: 'notice',
        reason: 'damage',
        text: `Skipped what could not be read in ${lines} of ${basename(this.path)}.`,
      },
    ]
  }
}
