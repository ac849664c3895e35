import { type Hit, InkfirstError } from '@inkfirst/core'
import { parse, SearchQuery } from '@inkfirst/core/internal'
import { checkSite, MAX_BODY_BYTES, Refusal, type SiteOptions } from '@inkfirst/core/internal/node'
import type { Host, Scope } from '@inkfirst/host'
import { Hono, type MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { cors } from 'hono/cors'
import { type Authorize, byToken } from './authorize.ts'
import { chatRoutes, type Env, type Formats } from './chat-routes.ts'
import { errorResponse } from './errors.ts'
import { metadata, numbers } from './input.ts'
import { frame, sseResponse } from './sse.ts'

export interface HandlerOptions extends SiteOptions {
  /** For one user: every request must carry it as `Authorization: Bearer`. */
  token?: string
  /** For many: says whose chats a request may reach. */
  authorize?: Authorize
  /** Default "/api". */
  basePath?: string
  /** Answers `GET /search`, and must apply the query's filters. `problem` says why hits may be missing. */
  search?: (query: SearchQuery) => Promise<{ hits: Hit[]; problem?: string }>
  /** Answers the `/mirrors` routes. A mirror feed fits. */
  mirrors?: { lag(): object | Promise<object>; rebuild(): unknown }
  /** Ways to export a chat, by name. */
  formats?: Formats
}

export function createHandler(host: Host, options: HandlerOptions): (request: Request) => Promise<Response> {
  const { token, search, mirrors, origins } = options
  const authorize = token ? byToken(token) : options.authorize
  if (!authorize || (token && options.authorize)) {
    throw new InkfirstError('invalid_input', 'The handler needs either a token that is not empty, or `authorize`')
  }
  const app = new Hono<Env>().basePath(options.basePath ?? '/api')

  app.onError(errorResponse)
  app.notFound((c) => errorResponse(new InkfirstError('not_found', `There is no ${c.req.method} ${c.req.path}`)))
  app.use(async (c, next) => {
    checkSite(c.req.raw, options)
    await next()
  })
  if (origins) app.use(cors({ origin: origins }))
  app.use(async (c, next) => {
    const scope = await authorize(c.req.raw)
    if (!scope) throw new Refusal('unauthorized', 'Sign in first')
    c.set('scope', scope)
    c.set('host', host.within(scope))
    c.header('cache-control', 'no-store')
    await next()
  })
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))

  app.get('/agents', async (c) => c.json({ agents: await host.agents() }))
  app.route('/chats', chatRoutes(options.formats ?? {}))
  app.post('/import', forAllChats, () => sseResponse(host.import(), (result) => frame('imported', result)))
  if (search) {
    app.get('/search', async (c) => {
      const { q: text, chat, project } = c.req.query()
      const filter = { chat, project, metadata: { ...metadata<Scope>(c), ...c.var.scope } }
      return c.json(
        await search(parse(SearchQuery, { text, ...filter, ...numbers(c, 'limit', 'since', 'until') }, 'search')),
      )
    })
  }
  if (mirrors) {
    app.get('/mirrors', forAllChats, async (c) => c.json({ mirrors: await mirrors.lag() }))
    app.post('/mirrors/rebuild', forAllChats, async (c) => {
      await mirrors.rebuild()
      return c.json({}, 202)
    })
  }
  return async (request) => app.fetch(request)
}

const forAllChats: MiddlewareHandler<Env> = async (c, next) => {
  if (Object.keys(c.var.scope).length)
    throw new Refusal('forbidden', 'Only a caller who may reach every chat can do this')
  await next()
}

function tooLarge(): Response {
  return errorResponse(new InkfirstError('too_large', 'A request body can be at most 48 MiB'))
}
