import { serve } from '@hono/node-server'
import { chromaMirror, localEmbedder } from '@inkfirst/chroma-mirror'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { createSearch } from '@inkfirst/mirror-feed'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import { chatApp, type Said } from '../1-store/app.ts'

const { CHROMA_URL: url, MODEL_CACHE: cacheDir } = process.env
const store = jsonlStore('data/parrot')
const sqlite = sqliteMirror('data/parrot.sqlite')
const chroma = chromaMirror({ url, collection: 'parrot', embeddingFunction: localEmbedder({ cacheDir }) })
const search = createSearch<Said>({
  store,
  mirrors: { sqlite, chroma },
  rows: ({ type, seq: id, text }) =>
    type === 'word' ? undefined : { items: [{ id, kind: type === 'question' ? 'user' : 'text', text }] },
})

const app = chatApp(store, (id) => search.changed(id))
  .get('/search/:text', async (c) => c.json(await search.search(c.req.param())))
  .get('/by-keyword/:text', async (c) => c.json(await sqlite.search(c.req.param())))
  .get('/by-meaning/:text', async (c) => c.json(await chroma.search(c.req.param())))
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
)
