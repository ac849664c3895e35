import { setTimeout as sleep } from 'node:timers/promises'
import { parseInput, SearchQuery } from '@inkfirst/core'
import { createSearch, type Lag, type MergedSearch } from '@inkfirst/mirror-feed'
import { Progress } from '../progress.ts'
import { chosen, hasChroma, type SearchOptions } from '../search/choice.ts'
import { demoChroma } from '../search/chroma.ts'
import { demoMirrors } from '../search/mirrors.ts'
import { demoStore } from '../store.ts'
import { json, plain, warn } from '../terminal.ts'

/** A command can wait for Chroma to be installed and for the model to be downloaded. */
const SEMANTIC_MS = 120_000
/** Another process may have the mirror locked for a moment. */
const PATIENCE_MS = 2000

export interface CommandOptions extends SearchOptions {
  json: boolean
}

export async function searchCommand(text: string, options: CommandOptions & Omit<SearchQuery, 'text'>): Promise<void> {
  const { chat, project, since, until, limit } = options
  const query = parseInput(SearchQuery, { text, chat, project, since, until, limit }, 'search')
  await withSearch(options, async (search) => {
    const behind = Object.entries(await catchUp(search)).find(([name, { caughtUp }]) => name !== 'chroma' && !caughtUp)
    const found = await search.search(query)
    if (behind) {
      found.problem = `The index is behind, so hits may be missing. ${behind[1].error?.message ?? ''}`.trim()
      process.exitCode = 1
    }
    if (options.json) return console.log(json(found))
    for (const hit of found.hits) console.log(plain(`${hit.chat} #${hit.item}\n  ${hit.snippet}`))
    if (found.problem) warn(found.problem)
    if (found.hits.length === 0 && !behind) warn('Nothing was found.')
  })
}

export async function rebuildCommand(options: CommandOptions): Promise<void> {
  const needsChroma = hasChroma(chosen(options))
  await withSearch(options, async (search) => {
    search.rebuild()
    const mirrors = await catchUp(search)
    if (options.json) console.log(json({ mirrors }))
    else
      for (const [name, { caughtUp }] of Object.entries(mirrors))
        console.log(`${name}: ${caughtUp ? 'rebuilt' : 'failed'}`)
    const needed = Object.entries(mirrors).filter(([name]) => name !== 'chroma' || needsChroma)
    if (needed.some(([, { caughtUp }]) => !caughtUp)) process.exitCode = 1
  })
}

async function withSearch(options: SearchOptions, work: (search: MergedSearch) => Promise<void>): Promise<void> {
  const server = demoChroma(options.data)
  const mirrors = await demoMirrors(chosen(options), server)
  const store = await demoStore(options)
  const search = createSearch({ store, mirrors, onError: warn, semanticMs: SEMANTIC_MS })
  await work(search)
    .finally(() => search.close())
    .finally(() => Promise.all([server.close(), store.close()]))
}

/** Waits until each mirror has caught up, or keeps failing. */
async function catchUp(search: MergedSearch): Promise<Record<string, Lag>> {
  for (const name of Object.keys(search.lag())) {
    const progress = new Progress(`Indexing for ${name}`)
    let [most, least, movedAt] = [0, Infinity, performance.now()]
    for (let lag; !(lag = search.lag()[name]!).caughtUp; await Promise.race([sleep(100), search.caughtUp(name)])) {
      if (!lag.error || lag.chats < least) [least, movedAt] = [lag.chats, performance.now()]
      if (performance.now() - movedAt > PATIENCE_MS) break
      most = Math.max(most, lag.chats)
      progress.update(most - lag.chats, most)
    }
    progress.stop()
  }
  return search.lag()
}
