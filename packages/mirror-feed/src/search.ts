import {
  errorInfo,
  type Hit,
  type LogEvent,
  type Mirror,
  parseInput,
  type Searchable,
  SearchQuery,
  timerDelay,
} from '@inkfirst/core'
import { createFeed, type FeedOptions, type MirrorFeed } from './feed.ts'
import type { Lag } from './follower.ts'
import { merge } from './merge.ts'
import { waitAtMost } from './wait.ts'

/** A search waits this long for the feed, so that it finds what was written just before it. */
const CATCH_UP_MS = 300
const SNIPPET_LENGTH = 180

export interface SearchOptions<E extends LogEvent> extends FeedOptions<E> {
  /** A `detached` mirror is taken to search by meaning, and any other by keyword. */
  mirrors: Record<string, Mirror & Searchable>
  /** How long to wait for hits by meaning, before the keyword hits are returned alone. Default 2 s. */
  semanticMs?: number
  /** A hit by meaning is dropped from this `distance` on. Default 0.85: unrelated texts have a cosine distance of about 1. */
  maxDistance?: number
}

export interface Found {
  hits: Hit[]
  /** Why hits may be missing, as a sentence for the user. */
  problem?: string
}

export interface MergedSearch extends MirrorFeed {
  /** Searches every mirror, and merges their hits into one ranking. */
  search(query: SearchQuery): Promise<Found>
}

/**
 * A feed that can also search its mirrors. If search by meaning fails or is slow, the keyword hits are still returned.
 *
 * @example
 * const search = createSearch({ store, mirrors: { sqlite, chroma } })
 * const host = createHost({ store, agents, feed: search })
 * const { hits, problem } = await search.search({ text: 'slow sign-in' })
 */
export function createSearch<E extends LogEvent = LogEvent & Record<string, unknown>>(
  options: SearchOptions<E>,
): MergedSearch {
  const { mirrors, maxDistance = 0.85 } = options
  const semanticMs = timerDelay('semanticMs', options.semanticMs ?? 2000)
  const feed = createFeed(options)

  async function byKeyword(name: string, query: SearchQuery): Promise<Found> {
    const search = (): Promise<Hit[]> =>
      waitAtMost(CATCH_UP_MS, feed.caughtUp(name)).then(() => mirrors[name]!.search(query))
    const hits = await search()
    // The search itself may have found the mirror corrupt, and begun a rebuild.
    return { hits: hits.length > 0 || feed.lag()[name]!.caughtUp ? hits : await search() }
  }

  async function byMeaning(name: string, query: SearchQuery): Promise<Found> {
    const failing = (why: string): Found => ({ hits: [], problem: `These are keyword hits only. ${why}` })
    const isNear = ({ distance = 0 }: Hit & { distance?: number }): boolean => distance < maxDistance
    let found = failing(feed.lag()[name]!.error?.message ?? 'Semantic search is not ready yet.')
    const searching = mirrors[name]!.search(query).then(
      (hits) => (found = { hits: hits.filter(isNear).map(withShortSnippet) }),
      (cause: unknown) => (found = failing(errorInfo(cause).message)),
    )
    await waitAtMost(semanticMs, searching)
    return found
  }

  return {
    ...feed,
    async search(given) {
      const query = parseInput(SearchQuery, given, 'search')
      const names = Object.keys(mirrors)
      // Keyword hits go first, because a merged hit keeps its first snippet, and theirs shows the match.
      const found = await Promise.all([
        ...names.filter((name) => !mirrors[name]!.detached).map((name) => byKeyword(name, query)),
        ...names.filter((name) => mirrors[name]!.detached).map((name) => byMeaning(name, query)),
      ])
      const rankings = found.map(({ hits }) => hits)
      const problem = found.find((each) => each.problem)?.problem ?? problemIn(Object.values(feed.lag()))
      return { hits: merge(rankings, query.limit), problem }
    },
  }
}

function withShortSnippet({ chat, item, snippet }: Hit): Hit {
  const start = snippet.slice(0, SNIPPET_LENGTH).replace(/\p{Surrogate}$/u, '')
  return { chat, item, snippet: start.replace(/\s+/g, ' ').trim() }
}

function problemIn(lags: Lag[]): string | undefined {
  const error = lags.find((lag) => lag.error)?.error
  if (error) return error.message
  const waiting = Math.max(...lags.map(({ chats }) => chats))
  return waiting > 1 ? `${waiting} chats are still being indexed.` : undefined
}
