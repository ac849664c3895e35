import type { Damage, Entry, LogEvent } from '@inkfirst/core/log'
import { FileReader } from './reader.ts'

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
