import { type ChangeListener, errorInfo, type Hit } from '@inkfirst/core'
import { parse, SearchQuery, startOf, waitAtMost } from '@inkfirst/core/internal'
import { createFeed, type Lag, type MirrorFeed } from '@inkfirst/mirror-feed'
import type { LocalChroma } from '../chroma/index.ts'
import { demoStore } from '../store.ts'
import type { SearchOptions } from './choice.ts'
import { merge } from './merge.ts'
import { type Mirrors, openMirrors } from './mirrors.ts'

/** What was written just before a search should be in it. */
const CATCH_UP_MS = 300
/** The nearest messages are no hits if they are this far off. The cosine distance of unrelated texts is about 1. */
const FARTHEST = 0.85
const SNIPPET_LENGTH = 180

export interface Found {
  hits: Hit[]
  problem?: string
}

/** Both mirrors, their feed, and one search over them. */
export class Search {
  readonly feed: MirrorFeed
  readonly #mirrors: Mirrors

  constructor(
    options: SearchOptions,
    log: (text: string) => void,
    /** After this long, the keyword hits go out alone. */
    private readonly semanticMs: number,
    /** The local Chroma, if another thread runs it. */
    server?: LocalChroma,
  ) {
    const { sqlite, chroma } = (this.#mirrors = openMirrors(options, log, {
      onReplaced: () => this.feed.scan(),
      server,
    }))
    this.feed = createFeed({
      store: demoStore(options.data),
      mirrors: { sqlite, ...(chroma && { chroma }) },
      onError: log,
    })
  }

  changed: ChangeListener['changed'] = (chat, released) => this.feed.changed(chat, released)

  lag(): Record<string, Lag> {
    return this.feed.lag()
  }

  rebuild(): void {
    this.feed.rebuild()
  }

  async search(given: SearchQuery): Promise<Found> {
    const query = parse(SearchQuery, given, 'search')
    const semantic = this.#semantic(query)
    const byKeyword = (): Promise<Hit[]> =>
      waitAtMost(CATCH_UP_MS, this.feed.caughtUp('sqlite')).then(() => this.#mirrors.sqlite.search(query))
    let keyword = await byKeyword()
    // The search itself may have found the file corrupt, and begun a rebuild.
    if (keyword.length === 0 && !this.lag().sqlite?.caughtUp) keyword = await byKeyword()
    const { hits, problem = this.#backlog() } = await semantic
    return { hits: merge([keyword, hits], query.limit), problem }
  }

  async close(): Promise<void> {
    await this.feed.close().finally(() => this.#mirrors.close())
  }

  async #semantic(query: SearchQuery): Promise<Found> {
    const failing = (why: string): Found => ({ hits: [], problem: `These are keyword hits only. ${why}` })
    let found = failing(this.lag().chroma?.error?.message ?? 'Semantic search is not ready yet.')
    const searching = this.#nearest(query).then(
      (hits) => (found = { hits }),
      (cause: unknown) => (found = failing(errorInfo(cause).message)),
    )
    await waitAtMost(this.semanticMs, searching)
    return found
  }

  async #nearest(query: SearchQuery): Promise<Hit[]> {
    const hits = (await this.#mirrors.chroma?.search(query)) ?? []
    return hits
      .filter(({ distance }) => distance < FARTHEST)
      .map(({ chat, item, snippet }) => ({
        chat,
        item,
        snippet: startOf(snippet, SNIPPET_LENGTH).replace(/\s+/g, ' ').trim(),
      }))
  }

  #backlog(): string | undefined {
    const error = Object.values(this.lag()).find((lag) => lag.error)?.error
    if (error) return error.message
    const waiting = Math.max(...Object.values(this.lag()).map(({ chats }) => chats))
    return waiting > 1 ? `${waiting} chats are still being indexed.` : undefined
  }
}
