import { fileURLToPath } from 'node:url'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { secureHeaders } from 'hono/secure-headers'

const [NONE, SELF] = [["'none'"], ["'self'"]]

/** Whatever an agent writes, the page can run no other script, parse no HTML and reach no other server. */
export const pageHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    fontSrc: SELF,
    connectSrc: SELF,
    imgSrc: [...SELF, 'data:'],
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
})

const files = serveStatic({ root: fileURLToPath(new URL('page', import.meta.url)) })

/** The built page. An asset's name holds its hash, so it never changes. */
export const pageFiles = new Hono()
  .use(async (c, next) => {
    await next()
    c.header('cache-control', c.res.ok && c.req.path !== '/' ? 'max-age=31536000, immutable' : 'no-cache')
  })
  .get('/', files)
  .get('/assets/*', files)
