import { serve } from '@hono/node-server'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { chatApp } from './app.ts'

const app = chatApp(jsonlStore('data/parrot'))
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
)
