import { request as forward } from 'node:http'
import { pipeline } from 'node:stream'
import { listenOnLoopback } from '@inkfirst/lab'

/** A proxy that gives each request to the next server. It has no health check, so one that is down answers 502. */
export function roundRobin(servers: { url: string }[]) {
  let count = 0
  return listenOnLoopback((request, response) => {
    const { method, headers, url } = request
    const upstream = forward(`${servers[count++ % servers.length].url}${url}`, { method, headers }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers)
      pipeline(reply, response, () => {})
    })
    upstream.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()))
    request.pipe(upstream)
  })
}
