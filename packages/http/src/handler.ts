import { type Answer, type Hit, InkfirstError, parse, SearchQuery } from '@inkfirst/core'
import type { Host } from '@inkfirst/host'
import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { cors } from 'hono/cors'
import { errorResponse } from './errors.ts'
import { checkSite, checkToken, type GuardOptions } from './guard.ts'
import { sseResponse } from './sse.ts'

/** The largest message, and room for its JSON. */
const MAX_BODY_BYTES = 48 * 1024 * 1024

export interface HandlerOptions extends GuardOptions {
  /** Default "/api". */
  basePath?: string
  /** Answers `GET /search`. `problem` says why the hits may be fewer than usual. */
  search?: (query: SearchQuery) => Promise<{ hits: Hit[]; problem?: string }>
  /** Answers the `/mirrors` routes. A mirror feed fits. */
  mirrors?: { lag(): object | Promise<object>; rebuild(): unknown }
}

export function createHandler(host: Host, options: HandlerOptions): (request: Request) => Promise<Response> {
  if (!options.token) throw new InkfirstError('invalid_input', 'The handler needs a token that is not empty')
  const app = new Hono().basePath(options.basePath ?? '/api')

  app.onError(errorResponse)
  app.notFound((c) => errorResponse(new InkfirstError('not_found', `There is no ${c.req.method} ${c.req.path}`)))
  app.use(async (c, next) => {
    checkSite(c.req.raw, options)
    await next()
  })
  if (options.origins) app.use(cors({ origin: options.origins }))
  app.use(async (c, next) => {
    checkToken(c.req.raw, options.token)
    c.header('cache-control', 'no-store')
    await next()
  })
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))

  app.get('/agents', async (c) => c.json({ agents: await host.agents() }))
  app.get('/chats', async (c) => {
    const { before, archived } = c.req.query()
    return c.json(await host.list({ ...numbers(c, 'limit'), before, archived: archived === 'true' }))
  })
  app.post('/chats', async (c) => c.json(await host.create(await body(c)), 201))
  app.get('/chats/:id', async (c) => c.json<object>(await host.read(id(c), numbers(c, 'limit', 'before', 'around'))))
  app.get('/chats/:id/events', async (c) => {
    const cancelled = new AbortController()
    // A client that leaves before the reply begins never cancels it.
    const signal = AbortSignal.any([c.req.raw.signal, cancelled.signal])
    const updates = await host.follow(id(c), { after: c.req.header('last-event-id'), signal })
    return sseResponse(updates, () => cancelled.abort())
  })
  app.post('/chats/:id/fork', async (c) => c.json(await host.fork(id(c), await body(c)), 201))
  app.delete('/chats/:id/queue/:send', async (c) => c.json(await host.withdraw(id(c), c.req.param('send'))))

  const action = (method: string, path: string, act: (id: string, c: Context) => Promise<void>): void => {
    app.on(method, `/chats/:id${path}`, (c) => act(id(c), c).then(() => c.json({})))
  }

  action('PATCH', '', async (id, c) => host.update(id, await body(c)))
  action('DELETE', '', (id) => host.remove(id))
  action('POST', '/messages', async (id, c) => host.send(id, await body(c)))
  action('POST', '/stop', async (id, c) => host.stop(id, await body(c)))
  action('POST', '/prompts/:item', async (id, c) => host.answer(id, Number(c.req.param('item')), await body<Answer>(c)))
  action('PATCH', '/queue/:send', async (id, c) => host.editWaiting(id, c.req.param('send')!, await body(c)))
  action('POST', '/resume', (id) => host.resumeQueue(id))
  action('PUT', '/goal', async (id, c) => host.setGoal(id, (await body<{ goal: string | null }>(c)).goal))
  action('POST', '/rewind', async (id, c) => host.rewind(id, (await body<{ item: number }>(c)).item))
  action('POST', '/clear', (id) => host.clear(id))

  const { search, mirrors } = options
  if (search) app.get('/search', async (c) => c.json(await search(searchQuery(c))))
  if (mirrors) {
    app.get('/mirrors', async (c) => c.json({ mirrors: await mirrors.lag() }))
    app.post('/mirrors/rebuild', async (c) => {
      await mirrors.rebuild()
      return c.json({}, 202)
    })
  }

  return async (request) => app.fetch(request)
}

function id(c: Context): string {
  return c.req.param('id')!
}

function numbers<K extends string>(c: Context, ...names: K[]): Partial<Record<K, number>> {
  const given = names.flatMap((name) => (c.req.query(name) ? [[name, Number(c.req.query(name))]] : []))
  return Object.fromEntries(given) as Partial<Record<K, number>>
}

function searchQuery(c: Context): SearchQuery {
  const { q: text, chat, project, metadata } = c.req.query()
  const filter = { chat, project, metadata: metadata ? fromJson(metadata, '`metadata`') : undefined }
  return parse(SearchQuery, { text, ...filter, ...numbers(c, 'limit', 'since', 'until') }, 'search')
}

/** The host checks the shape of whatever it is given. */
async function body<T>(c: Context): Promise<T> {
  return (fromJson((await c.req.text()) || '{}', 'The body') ?? {}) as T
}

function fromJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    throw new InkfirstError('invalid_input', `${what} is not JSON: ${(cause as Error).message}`, { cause })
  }
}

function tooLarge(): Response {
  return errorResponse(new InkfirstError('too_large', 'A request body can be at most 48 MiB'))
}
