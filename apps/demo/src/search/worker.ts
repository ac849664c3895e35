import type { LocalChroma } from '@inkfirst/chroma-mirror/server'
import { createSearch } from '@inkfirst/mirror-feed'
import { serveSearch } from '@inkfirst/mirror-feed/thread'
import { demoStore } from '../store.ts'
import { warn } from '../terminal.ts'
import type { SearchOptions } from './choice.ts'
import { demoMirrors } from './mirrors.ts'

serveSearch<{ data: SearchOptions; server: LocalChroma }>(async ({ data: options, server }) => {
  const store = await demoStore(options)
  const search = createSearch({ store, mirrors: await demoMirrors(options, server), onError: warn })
  return { ...search, close: () => search.close().finally(() => store.close()) }
})
