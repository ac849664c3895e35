import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { pipeline } from 'node:stream'
import { onTestFinished } from 'vitest'

/** Sends each request to the next of these servers, with no sticky sessions. The caller may change the array. */
export async function startBalancer(servers: { port: number }[]) {
  let count = 0
  const balancer = createServer((incoming, outgoing) => {
    const { port } = servers[count++ % servers.length]
    const { method, url: path, headers } = incoming
    const upstream = request({ host: '127.0.0.1', port, method, path, headers, agent: false }, (reply) => {
      outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders()
      pipeline(reply, outgoing, () => {})
    })
    incoming.pipe(upstream).on('error', () => outgoing.destroy())
    outgoing.on('close', () => upstream.destroy())
  })
  await once(balancer.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => balancer.close().closeAllConnections())
  return `http://127.0.0.1:${balancer.address().port}`
}
