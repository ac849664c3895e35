import { once } from 'node:events'
import { Agent, get } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import { InkfirstError } from '@inkfirst/core'
import { createHandler } from '@inkfirst/http'
import { listenOnLoopback, Puppet, scratch, sseEvents, TestChat } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'

const FOLLOW = '/events?host=false&follow=[{"id":"chat"}]'

async function world() {
  const { host } = await TestChat.create(scratch(), { agents: { agent: new Puppet() } })
  return { host, handler: createHandler(host, { authorize: () => ({}) }) }
}

test.each(['/events', FOLLOW, '/chats/chat/events'])(
  'a drain ends %s, and a client that keeps connections alive has to dial again after each try',
  async (path) => {
    const { host, handler } = await world()
    const listener = getRequestListener(handler, { overrideGlobalObjects: false })
    const url = await listenOnLoopback((request, response) => void listener(request, response))
    const agent = new Agent({ keepAlive: true, maxSockets: 1 })
    onTestFinished(() => agent.destroy())
    const reused = []
    const ask = async (what) => {
      const request = get(`${url}/api${what}`, { agent })
      const [response] = await once(request, 'response')
      reused.push(request.reusedSocket)
      return { ended: once(response.resume(), 'end') }
    }
    await (
      await ask('/chats')
    ).ended
    const stream = await ask(path)
    await host.drain({ deadlineMs: 0 })
    await stream.ended
    for (let tries = 0; tries < 2; tries++) await (await ask(path)).ended
    expect(reused).toEqual([false, true, false, false])
  },
)

test('a drained host refuses a new stream with a status that a proxy can act on', async () => {
  const { host, handler } = await world()
  await host.drain({ deadlineMs: 0 })
  const response = await handler(new Request('http://localhost/api/events'))
  expect([response.status, (await response.json()).error.code]).toEqual([503, 'closed'])
})

test("continuing is refused for a chat that was not interrupted, and for another user's", async () => {
  const { host } = await TestChat.create(scratch(), {
    agents: { agent: Object.assign(new Puppet(), { continues: 'handover' }) },
  })
  const statusFor = async (scope) => {
    const request = new Request('http://localhost/api/chats/chat/continue', { method: 'POST' })
    return (await createHandler(host, { authorize: () => scope })(request)).status
  }
  expect([await statusFor({}), await statusFor({ owner: 'other' })]).toEqual([409, 404])
})

const failedSnapshot = async (error) => [{ type: 'snapshot', snapshot: { status: 'failed', error } }]

test.each([
  ['unavailable', (error) => Promise.reject(error)],
  ['lease_lost', failedSnapshot],
])('a followed chat that is %s ends the stream, so that its client tries another server', async (code, follow) => {
  const { host, handler } = await world()
  vi.spyOn(host, 'within').mockReturnValue({ follow: () => follow(new InkfirstError(code, 'No database')) })
  const seen = []
  for await (const event of sseEvents(await handler(new Request(`http://localhost/api${FOLLOW}`)))) seen.push(event)
  expect(seen).toEqual([{ event: 'failure', data: { code, message: 'No database' } }])
})
