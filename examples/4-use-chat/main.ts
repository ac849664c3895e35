import { serve } from '@hono/node-server'
import { build } from 'esbuild'
import { Hono } from 'hono'
import { route } from './route.ts'
import { password, signIn } from './sign-in.ts'

// Stands in for a framework, such as Next.js.

const page = await build({
  entryPoints: [`${import.meta.dirname}/page.tsx`],
  bundle: true,
  jsx: 'automatic',
  write: false,
})
const app = new Hono()
  .use(signIn)
  .all('/api/chat', (c) => route(c.req.raw))
  .get('/page.js', (c) => c.body(page.outputFiles[0]!.text, 200, { 'content-type': 'text/javascript' }))
  .get('/', (c) => c.html('<!doctype html><main></main><script src="page.js"></script>'))

console.log(`Sign in under any name, with the password ${password}`)
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
)
