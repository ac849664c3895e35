import { hasCode, type LineRef, type Mirror, type Store } from '@inkfirst/core'
import { formatMark, hasDiverged, type Mark, parseMark } from './mark.ts'
import type { Marks } from './marks.ts'
import type { Projection } from './projection.ts'
import { lastLine, replay } from './replay.ts'

/** Brings one mirror's copy of a chat up to its journal. Live, catch-up and rebuild all come through here. */
export class ChatSync {
  /** How many batches the mirror has accepted. */
  writes = 0

  constructor(
    private readonly store: Store,
    private readonly mirror: Mirror,
    private readonly projection: Projection,
    private readonly marks: Marks,
  ) {}

  /** Copies a chat in batches, and yields between them, so that the caller can pause it for a more urgent chat. */
  async *steps(chat: string, released?: LineRef): AsyncGenerator<void> {
    const reader = this.store.read(chat)
    const mark = parseMark(this.projection, this.marks.known.get(chat))
    const last = mark && (await lastLine(reader))
    const after = last && !(await hasDiverged(reader, mark)) ? mark : undefined
    if (after && after.cursor === (released ?? last)?.cursor) return
    // A line that no host has released may not be on disk yet, so the log is synced before it is copied.
    const through = released && released.seq > (after?.seq ?? 0) ? released : await lastLine(reader, true)
    if (through && after) {
      try {
        return yield* this.#copy(chat, after, through)
      } catch (error) {
        if (!hasCode(error, 'stale_cursor')) throw error
      }
    }
    if (this.marks.known.has(chat)) await this.mirror.purge(chat)
    this.marks.known.delete(chat)
    if (through) yield* this.#copy(chat, undefined, through)
  }

  async *#copy(chat: string, after: Mark | undefined, through: LineRef): AsyncGenerator<void> {
    if (after?.cursor === through.cursor) return
    for await (const { rows, line } of replay(this.projection, this.store.read(chat), after, through)) {
      const cursor = formatMark(this.projection, line)
      await this.mirror.apply(chat, { ...rows, after: this.marks.known.get(chat), cursor })
      this.marks.known.set(chat, cursor)
      this.writes++
      if (line.cursor !== through.cursor) yield
    }
  }
}
