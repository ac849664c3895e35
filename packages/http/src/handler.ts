import { InkfirstError } from '@inkfirst/core'
import { parse, SearchQuery } from '@inkfirst/core/internal'
import { checkCaller, MAX_BODY_BYTES, Refusal, type SiteOptions } from '@inkfirst/core/internal/node'
import type { Host, Scope, UserLimits } from '@inkfirst/host'
import { Hono, type MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { cors } from 'hono/cors'
import { type Authorize, byToken, isLimited } from './authorize.ts'
import { chatRoutes, type Env, type Formats } from './chat-routes.ts'
import { errorResponse } from './errors.ts'
import { metadata, numbers } from './input.ts'
import { type Found, searchAsUser } from './user-search.ts'
import { frame, sseResponse } from './sse.ts'

export interface HandlerOptions extends SiteOptions {
  /** For one user: every request must carry it as `Authorization: Bearer`. */
  token?: string
  /** For many: says whose chats a request may reach. */
  authorize?: Authorize
  /** What a caller with a scope may choose, and the settings of their new chats. By default they choose no folder or option. */
  limits?: UserLimits | ((scope: Scope) => UserLimits | Promise<UserLimits>)
  /** Default "/api". */
  basePath?: string
  /** Answers `GET /search`, and must apply the query's filters. `problem` says why hits may be missing. */
  search?: (query: SearchQuery) => Promise<Found>
  /** Answers the `/mirrors` routes. A mirror feed fits. */
  mirrors?: { lag(): object | Promise<object>; rebuild(): unknown }
  /** Ways to export a chat, by name. */
  formats?: Formats
}

export function createHandler(host: Host, options: HandlerOptions): (request: Request) => Promise<Response> {
  const { token, search, mirrors, origins, limits = {} } = options
  const authorize = token ? byToken(token) : options.authorize
  if (!authorize || (token && options.authorize)) {
    throw new InkfirstError('invalid_input', 'The handler needs either a token that is not empty, or `authorize`')
  }
  const app = new Hono<Env>().basePath(options.basePath ?? '/api')

  app.onError(errorResponse)
  app.notFound((c) => errorResponse(new InkfirstError('not_found', `There is no ${c.req.method} ${c.req.path}`)))
  app.use(async (c, next) => {
    checkCaller(c.req.raw, options)
    await next()
  })
  if (origins) app.use(cors({ origin: origins }))
  app.use(async (c, next) => {
    const scope = await authorize(c.req.raw)
    if (!scope) throw new Refusal('unauthorized', 'Sign in first')
    const ownLimits = async (): Promise<UserLimits> => ({
      ...(typeof limits === 'function' ? await limits(scope) : limits),
    })
    c.set('host', host.within(scope, isLimited(scope) ? await ownLimits() : undefined))
    c.set('scope', scope)
    c.header('cache-control', 'no-store')
    await next()
  })
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))

  app.get('/agents', async (c) => c.json({ agents: await c.var.host.agents() }))
  app.route('/chats', chatRoutes(options.formats ?? {}))
  app.post('/import', forAllChats, () => sseResponse(host.import(), (result) => frame('imported', result)))
  if (search) {
    app.get('/search', async (c) => {
      const { q: text, chat, project } = c.req.query()
      const filter = { chat, project, metadata: { ...metadata<Scope>(c), ...c.var.scope } }
      const query = parse(SearchQuery, { text, ...filter, ...numbers(c, 'limit', 'since', 'until') }, 'search')
      return c.json(await (isLimited(c.var.scope) ? searchAsUser(c.var.host, () => search(query)) : search(query)))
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
  if (isLimited(c.var.scope)) throw new Refusal('forbidden', 'Only a caller who may reach every chat can do this')
  await next()
}

function tooLarge(): Response {
  return errorResponse(new InkfirstError('too_large', 'A request body can be at most 48 MiB'))
}
