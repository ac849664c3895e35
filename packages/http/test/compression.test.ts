import { once } from 'node:events'
import { createServer } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import { createHandler } from '@inkfirst/http'
import { Puppet, scratch, sseEvents, TestChat } from '@inkfirst/lab'
import compression from 'compression'
import { expect, onTestFinished, test } from 'vitest'

test.each([
  ['no other origin', undefined],
  ['CORS', ['https://app.example']],
])('behind compression middleware, with %s, events arrive as they happen', async (_, origins) => {
  const chat = await TestChat.create(scratch(), { agents: { agent: new Puppet() } })
  const handler = createHandler(chat.host, { authorize: () => ({}), origins })
  const listener = getRequestListener(handler, { overrideGlobalObjects: false })
  const compress = compression({ threshold: 0 })
  const server = createServer((request, response) => compress(request, response, () => listener(request, response)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const get = (path) =>
    fetch(`http://127.0.0.1:${server.address().port}/api${path}`, { headers: { 'accept-encoding': 'gzip' } })

  const { headers } = await get('/chats')
  expect([headers.get('content-encoding'), headers.get('cache-control')]).toEqual(['gzip', 'no-store'])
  const response = await get('/chats/chat/events')
  expect(response.headers.get('content-encoding')).toBe(null)
  const events = sseEvents(response)
  expect((await events.next()).value.event).toBe('snapshot')
  await chat.send('hello')
  expect((await events.next()).value.data).toContainEqual(expect.objectContaining({ type: 'user' }))
})
