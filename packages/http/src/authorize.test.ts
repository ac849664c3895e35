import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { Puppet, scratch, sseEvents, TestChat } from '@inkfirst/lab'
import { createFeed } from '@inkfirst/mirror-feed'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chatRoutes } from './chat-routes.ts'
import { createHandler } from './handler.ts'

async function world() {
  const home = scratch()
  const sqlite = sqliteMirror(join(home, 'mirror.sqlite'))
  const feed = createFeed({ store: jsonlStore(join(home, 'chats')), mirrors: { sqlite } })
  onTestFinished(() => feed.close())
  const agent = new Puppet()
  const chat = await TestChat.create(home, { agents: { agent }, feed })
  await chat.host.update(chat.id, { metadata: { owner: 'a' } })
  await chat.send('apples of a')
  await chat.until(() => agent.sent.length)

  const request = (user: string, route: string, body?: object) => {
    const [method, path] = route.split(' ')
    const handler = createHandler(chat.host, {
      authorize: async ({ headers }) => ({ a: { owner: 'a' }, b: { owner: 'b' }, admin: {} })[headers.get('user')],
      search: (query) => feed.caughtUp().then(async () => ({ hits: await sqlite.search(query) })),
      mirrors: feed,
      formats: {
        async *title({ snapshot }) {
          yield snapshot.title
        },
      },
    })
    return handler(
      new Request(`http://localhost/api${path}`, {
        method,
        headers: { user },
        body: method === 'GET' ? undefined : JSON.stringify(body),
      }),
    )
  }
  const json = async (...args: Parameters<typeof request>) => (await request(...args)).json()
  return { agent, chat, request, json }
}

/** Taken from the router, so that a new route is tested too. */
const OF_ONE_CHAT = chatRoutes({}).routes.flatMap(({ method, path }) =>
  path.startsWith('/:id') ? `${method} /chats${path.replace(':id', 'chat').replace(/:\w+/, '4')}` : [],
)
const FOR_ALL_CHATS = ['POST /import', 'GET /mirrors', 'POST /mirrors/rebuild']

test.each(['open', 'closed'])("on every route, another user's chat that is %s is no chat", async (how) => {
  const { agent, chat, request } = await world()
  if (how === 'closed') await chat.restart()
  const before = [readFileSync(chat.file), agent.session.interrupts]
  expect(OF_ONE_CHAT.length).toBeGreaterThan(15)
  for (const route of OF_ONE_CHAT) {
    const response = await request('b', route, { id: 'x', text: 'hi' })
    expect([route, response.status, await response.json()]).toEqual([
      route,
      404,
      { error: { code: 'not_found', message: 'There is no chat "chat"' } },
    ])
  }
  expect([readFileSync(chat.file), agent.session.interrupts]).toEqual(before)
})

test('a stranger is refused everywhere, and a user where all chats are at stake', async () => {
  const { request } = await world()
  const statuses = (user: string, routes: string[]) =>
    Promise.all(routes.map(async (route) => (await request(user, route)).status))
  const all = [...OF_ONE_CHAT, ...FOR_ALL_CHATS, 'GET /agents', 'GET /chats', 'POST /chats', 'GET /search?q=a']
  expect(new Set(await statuses('nobody', all))).toEqual(new Set([401]))
  expect(await statuses('a', FOR_ALL_CHATS)).toEqual([403, 403, 403])
  expect(await statuses('admin', FOR_ALL_CHATS)).toEqual([200, 200, 202])
})

test('each user lists and searches only their own chats, whatever filter they name', async () => {
  const { json } = await world()
  await json('b', 'POST /chats', { id: 'mine', agent: 'agent' })
  await json('b', 'POST /chats/mine/messages', { id: 'm', text: 'apples of b' })
  for (const filter of ['', '&metadata={"owner":"a"}', '&open=true']) {
    expect((await json('b', `GET /chats?limit=9${filter}`)).chats).toMatchObject([{ id: 'mine' }])
    expect((await json('b', `GET /search?q=apples${filter}`)).hits).toMatchObject([{ chat: 'mine' }])
  }
  expect((await json('b', 'GET /search?q=apples&chat=chat')).hits).toEqual([])
  expect((await json('admin', 'GET /chats')).chats).toHaveLength(2)
})

test('a user can neither give a chat away nor make one for another', async () => {
  const { json } = await world()
  const metadata = { owner: 'b', colour: 'red' }
  await json('a', 'POST /chats', { agent: 'agent', metadata })
  await json('a', 'PATCH /chats/chat', { metadata })
  await json('a', 'POST /chats/chat/fork', { metadata })
  await json('a', 'POST /chats/chat/fork')
  expect((await json('admin', 'GET /chats')).chats.map((chat) => chat.metadata)).toEqual(
    Array(4).fill({ owner: 'a', colour: 'red' }),
  )
})

test('a user reaches their own chat, and their Stop does not overtake their send', async () => {
  const { agent, chat, request, json } = await world()
  await chat.restart()
  const own = chat.host.within({ owner: 'a' })
  await Promise.all([own.send(chat.id, { id: 'n', text: 'never' }), chat.host.within({ owner: 'a' }).stop(chat.id)])
  await chat.status('idle')
  expect(agent.sent).toEqual(['apples of a'])
  expect(await (await request('a', 'GET /chats/chat/export?format=title')).text()).toBe('apples of a')
  expect((await json('a', 'GET /chats/chat/items/4')).text).toBe('apples of a')
  const { lines, synced } = await json('a', 'GET /chats/chat/lines?limit=2')
  expect(lines).toMatchObject([
    { type: 'stop', structural: true },
    { type: 'turn_end', seq: synced, preview: '{"outcome":"stopped"}' },
  ])
})

test('the stream of a chat that is given to another user ends', async () => {
  const { chat, request } = await world()
  const events = sseEvents(await request('a', 'GET /chats/chat/events'))
  await events.next()
  await chat.host.update(chat.id, { metadata: { owner: 'b' } })
  await chat.send('for b alone')
  expect([await events.next(), await events.next()]).toMatchObject([{ value: { event: 'deleted' } }, { done: true }])
})

test("the hook's own error is logged, and not told to the caller", async () => {
  const { chat } = await world()
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const handler = createHandler(chat.host, { authorize: () => Promise.reject(new Error('a database password')) })
  const response = await handler(new Request('http://localhost/api/chats'))
  expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining('password')])
  expect(logged).toHaveBeenCalledWith(new Error('a database password'))
})
