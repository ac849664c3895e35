import QuickLRU from 'quick-lru'
import type { Line } from './line.ts'

const RANK = { summary: 1, model: 2, user: 3 }

/** A title from the user overrides one that a model wrote, which overrides a summary. */
export class Title {
  #text?: string
  #rank = 0
  /** Older versions write other sessions' summaries here too, so each waits for the line that it names. */
  readonly #summaries = new QuickLRU<string, string>({ maxSize: 1000 })

  constructor(private readonly seen: QuickLRU<string, true>) {}

  /** The new title, if the line changes it. */
  read({ type, uuid, leafUuid, customTitle, aiTitle, summary }: Line): string | undefined {
    if (type === 'custom-title') return this.#offer(customTitle, RANK.user)
    if (type === 'ai-title') return this.#offer(aiTitle, RANK.model)
    if (type !== 'summary') return this.#offer(this.#summaries.get(uuid ?? ''), RANK.summary)
    if (!leafUuid || this.seen.get(leafUuid)) return this.#offer(summary, RANK.summary)
    if (summary) this.#summaries.set(leafUuid, summary)
    return undefined
  }

  #offer(text: string | undefined, rank: number): string | undefined {
    if (!text?.trim() || rank < this.#rank) return undefined
    const isChange = text !== this.#text
    this.#text = text
    this.#rank = rank
    return isChange ? text : undefined
  }
}
