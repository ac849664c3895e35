import { randomUUID } from 'node:crypto'
import { rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Evidence } from './audit/evidence.ts'

/** The promises that a round broke. No seed replays the timing of real processes, so it saves all that was seen. */
export class Finding extends Error {
  readonly #path: string

  constructor(
    readonly round: string,
    readonly broken: string[],
    evidence: Evidence[],
  ) {
    const path = join(tmpdir(), `inkfirst-finding-${randomUUID()}.json`)
    super([`${round}:`, ...broken, `The round's journals, calls, streams and faults are in ${path}`].join('\n'))
    writeFileSync((this.#path = path), JSON.stringify(evidence))
  }

  discard(): void {
    rmSync(this.#path)
  }
}
