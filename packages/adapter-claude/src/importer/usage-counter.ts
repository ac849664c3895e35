import type { ImportEvent } from '@inkfirst/core'
import QuickLRU from 'quick-lru'
import { type Message, usageOf } from '../blocks.ts'

type Tokens = ReturnType<typeof usageOf>

/** Each block of a reply repeats its usage, and the last has the final count. So only what a block adds is counted. */
export class UsageCounter {
  readonly #byReply = new QuickLRU<string, Tokens>({ maxSize: 1000 })
  #total?: Tokens

  count({ id, usage }: Message): void {
    if (!usage) return
    const now = usageOf(usage)
    const before = id === undefined ? undefined : this.#byReply.get(id)
    const total = (this.#total ??= usageOf({}))
    for (const name of Object.keys(now) as (keyof Tokens)[]) {
      // A repeat may lack a count, or have it as zero.
      now[name] = Math.max(now[name], before?.[name] ?? 0)
      total[name] += now[name] - (before?.[name] ?? 0)
    }
    if (id !== undefined) this.#byReply.set(id, now)
  }

  /** What was counted since the last call. */
  take(): ImportEvent[] {
    const total = this.#total
    this.#total = undefined
    return total ? [{ type: 'usage', ...total }] : []
  }
}
