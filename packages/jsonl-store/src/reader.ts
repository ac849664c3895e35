import { type FileHandle, open } from 'node:fs/promises'
import type { Batch, Cursor, Damage, Entry, LogEvent, LogReader } from '@inkfirst/core/log'
import { blocksBackward, blocksForward } from './blocks.ts'
import { formatCursor, type LineEnd, parseCursor, staleCursor } from './cursor.ts'
import { openError } from './errors.ts'
import { readHeader } from './header.ts'
import { isRun, splitBlock } from './runs.ts'
import { bracket, FILE_START, lineBefore } from './seek.ts'

/** Reads a log without its lock. Each call opens the file for itself, so there is nothing to close. */
export class FileReader<E extends LogEvent> implements LogReader<E> {
  constructor(readonly path: string) {}

  async *after(from: Cursor | number = 0, through?: Cursor): AsyncGenerator<Batch<Entry<E> | Damage>> {
    const { file, id, size } = await this.#open()
    try {
      const end = through === undefined ? size : parseCursor(id, through).end
      let previous = typeof from === 'number' ? await lineUpTo(file, end, from) : await lineOf(file, id, from, end)
      const floor = Math.max(1, typeof from === 'number' ? from : 0)
      let skipped = 0
      for await (const block of blocksForward(file, previous.end, end)) {
        let entries: (Entry | Damage)[] = []
        for (const piece of splitBlock(block)) {
          if (!isRun(piece)) skipped += piece
          else if (piece.seq > previous.seq) {
            // A line that repeats an earlier `seq` is a copy, and is read once.
            const fresh = piece.entries.slice(Math.max(0, previous.seq + 1 - piece.entries[0]!.seq))
            const damage = damageBetween(previous.seq, fresh[0]!.seq, skipped)
            if (damage && (damage.seq + damage.missing > floor || floor === 1)) entries.push(damage)
            entries = entries.concat(fresh[0]!.seq > floor ? fresh : fresh.filter(({ seq }) => seq > floor))
            previous = piece
            skipped = 0
          }
        }
        if (entries.length) yield { entries: entries as Entry<E>[], cursor: formatCursor(id, previous) }
      }
      const tail = damageBetween(previous.seq, previous.seq + 1, skipped)
      if (tail) yield { entries: [tail], cursor: formatCursor(id, previous) }
    } finally {
      await file.close()
    }
  }

  async *before(seq = Infinity): AsyncGenerator<(Entry<E> | Damage)[]> {
    const { file, size } = await this.#open()
    try {
      const { high } = seq === Infinity ? {} : await bracket(file, size, seq)
      let next: number | undefined
      let skipped = 0
      for await (const block of blocksBackward(file, high?.end ?? size)) {
        const entries: (Entry | Damage)[] = []
        for (const piece of splitBlock(block).reverse()) {
          if (!isRun(piece)) skipped += piece
          else if (piece.entries[0]!.seq < (next ?? Infinity)) {
            const fresh = piece.entries.filter((entry) => entry.seq < (next ?? Infinity))
            const damage = damageBetween(fresh.at(-1)!.seq, next ?? piece.seq + 1, skipped)
            if (damage) entries.push(damage)
            next = fresh[0]!.seq
            skipped = 0
            for (const entry of fresh.reverse()) if (entry.type !== 'header') entries.push(entry)
          }
        }
        const first = block.offset === 0 && damageBetween(0, next ?? 1, skipped)
        if (first) entries.push(first)
        const wanted = entries.filter((entry) => entry.seq < seq)
        if (wanted.length) yield wanted as Entry<E>[]
      }
    } finally {
      await file.close()
    }
  }

  async last(): Promise<{ seq: number; cursor: Cursor }> {
    const { file, id, size } = await this.#open()
    const line = await lineBefore(file, size).finally(() => file.close())
    return { seq: line.seq, cursor: formatCursor(id, line) }
  }

  async #open(): Promise<{ file: FileHandle; id: string; size: number }> {
    let file: FileHandle | undefined
    try {
      file = await open(this.path, 'r')
      const { size } = await file.stat()
      return { file, size, id: (await readHeader(file, this.path, size))?.id ?? 'empty' }
    } catch (error) {
      await file?.close()
      throw openError(this.path, error)
    }
  }
}

async function lineUpTo(file: FileHandle, size: number, seq: number): Promise<LineEnd> {
  return seq <= 1 ? FILE_START : (await bracket(file, size, seq)).low
}

async function lineOf(file: FileHandle, id: string, cursor: Cursor, limit: number): Promise<LineEnd> {
  const line = parseCursor(id, cursor)
  if (line.end > limit || formatCursor(id, await lineBefore(file, line.end)) !== cursor) throw staleCursor()
  return line
}

function damageBetween(before: number, after: number, bytes: number): Damage | undefined {
  const missing = after - before - 1
  return missing > 0 || bytes > 0 ? { type: 'damage', seq: before + 0.5, missing, bytes } : undefined
}

export interface ReadOptions {
  /** Told of each stretch that could not be read. By default it is a process warning. */
  onDamage?: (damage: Damage) => void
}

/** A log's intact entries, in order. */
export async function* readLog<E extends LogEvent = LogEvent & Record<string, unknown>>(
  path: string,
  { onDamage = (damage) => warn(path, damage) }: ReadOptions = {},
): AsyncGenerator<Entry<E>> {
  for await (const { entries } of new FileReader<E>(path).after()) {
    for (const entry of entries) {
      if (entry.type === 'damage') onDamage(entry as Damage)
      else yield entry as Entry<E>
    }
  }
}

function warn(path: string, { seq, missing, bytes }: Damage): void {
  process.emitWarning(
    `${path} is damaged after line ${Math.floor(seq)}: ${missing} lines missing, ${bytes} bytes skipped`,
  )
}
