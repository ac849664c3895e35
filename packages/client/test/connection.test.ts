import { createClient, followChat, followList } from '@inkfirst/client'
import { createHandler } from '@inkfirst/http'
import { outline, Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'

async function world(token = 'secret') {
  const agent = new Puppet()
  const server = await TestChat.create(scratch(), { agents: { agent } })
  const requests = []
  const fetch = (request) => {
    requests.push(request)
    return createHandler(server.host, { token: 'secret' })(request)
  }
  const client = createClient({ token, fetch })
  const follow = (id) => {
    const chat = followChat(client, id)
    const unsubscribe = chat.subscribe(() => {})
    onTestFinished(unsubscribe)
    return Object.assign(chat, { unsubscribe })
  }
  const listen = (options = {}) => {
    const [seen, end] = [[], new AbortController()]
    const events = client.events({ signal: end.signal, ...options })
    const ended = (async () => {
      for await (const event of events) seen.push(event)
    })()
    onTestFinished(() => end.abort())
    return { seen, ended, end }
  }
  const streams = () => requests.filter(({ url, signal }) => url.includes('/events') && !signal.aborted)
  return { agent, server, client, requests, follow, listen, streams }
}

test("many chats and the host's events use one stream, whose URL stays short", async () => {
  const { server, requests, follow, listen, streams } = await world()
  const ids = Array.from({ length: 40 }, () => crypto.randomUUID())
  await Promise.all(ids.map((id) => server.host.create({ id, agent: 'agent' })))
  const chats = ids.map(follow)
  const { seen, end, ended } = listen()
  await expect.poll(() => chats.every(({ view }) => view.connection === 'live')).toBe(true)
  await server.host.update(ids[7], { title: 'Seven' })
  await server.host.remove(ids[8])
  await expect.poll(() => [chats[7].view.snapshot.title, chats[8].view.connection]).toEqual(['Seven', 'deleted'])
  expect(seen[0]).toEqual({ type: 'resync' })
  await expect.poll(() => seen).toContainEqual({ type: 'title', chat: expect.objectContaining({ id: ids[7] }) })
  expect(chats.filter(({ view }) => view.connection === 'live')).toHaveLength(39)
  expect(streams()).toHaveLength(1)
  expect(Math.max(...requests.map(({ url }) => url.length))).toBeLessThan(2000)

  for (const chat of chats) chat.unsubscribe()
  end.abort()
  await ended
  await expect.poll(streams).toEqual([])
})

test('a reply loses and repeats nothing while other followers come and go, also of the same chat', async () => {
  const { agent, server, follow } = await world()
  const chat = follow(server.id)
  await chat.send('go')
  await expect.poll(() => chat.view.snapshot?.items.length).toBe(1)
  let text = ''
  for (let n = 0; n < 20; n++) {
    const other = follow(server.id)
    for (const delta of [`${n}a `, `${n}b `]) {
      agent.session.emit({ type: 'delta', text: delta })
      text += delta
      await new Promise(setImmediate)
    }
    await expect.poll(() => other.view.snapshot?.items.at(-1).text).toBe(text)
    other.unsubscribe()
  }
  await expect.poll(() => outline(chat.view.snapshot).at(-1)).toBe(`text: ${text} (open)`)
})

test('events go on after a restart, with a resync and no error', async () => {
  const { server, listen } = await world()
  const errors = []
  const { seen } = listen({ onError: ({ code }) => errors.push(code) })
  await expect.poll(() => seen).toEqual([{ type: 'resync' }])
  await server.restart()
  await expect.poll(() => [errors, seen.at(-1), seen.length > 1]).toEqual([[], { type: 'resync' }, true])
  await expect
    .poll(async () => {
      await server.host.create({ agent: 'agent' })
      return seen.map(({ type }) => type)
    })
    .toContain('created')
})

test('events throw if the caller is refused', async () => {
  const { listen, streams } = await world('wrong')
  await expect(listen().ended).rejects.toMatchObject({ name: 'ClientError', code: 'unauthorized' })
  await expect.poll(streams).toEqual([])
})

test('a reader that is far behind gets a resync in place of its backlog', async () => {
  const frame = (data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`
  const deletions = Array.from({ length: 1001 }, (_, id) => frame({ type: 'deleted', id: `${id}` })).join('')
  const client = createClient({
    fetch: async () => new Response(`${deletions}event: failure\ndata: {"code":"internal"}\n\n`),
  })
  const end = new AbortController()
  const onError = vi.fn()
  const events = client.events({ signal: end.signal, onError })[Symbol.asyncIterator]()
  onTestFinished(() => end.abort())
  await new Promise((resolve) => onError.mockImplementation(resolve))
  expect([(await events.next()).value, (await events.next()).value]).toEqual([
    { type: 'resync' },
    { type: 'deleted', id: '1000' },
  ])
})

test('while other tabs hold every stream slot, a client catches up in short requests', async () => {
  vi.stubGlobal('document', {})
  vi.stubGlobal('navigator', { locks: { request: async (_name, _options, hold) => hold(null) } })
  onTestFinished(() => void vi.unstubAllGlobals())
  const { server, requests, follow } = await world()
  const chat = follow(server.id)
  await expect.poll(() => chat.view.connection).toBe('live')
  await server.send('later')
  await expect.poll(() => outline(chat.view.snapshot)).toEqual(['user: later (open)'])
  expect(new Set(requests.map(({ url }) => new URL(url).searchParams.get('live')))).toEqual(new Set(['false']))
})

test('a followed list shows each change, and frees its connection when it is stopped', async () => {
  const { server, client, streams } = await world()
  const views = []
  const stop = followList(client, { limit: 1 }, (view) => views.push(view))
  onTestFinished(stop)
  const titles = () => views.at(-1)?.chats.map(({ title }) => title)
  await server.host.update('chat', { title: 'Old' })
  await expect.poll(titles).toEqual(['Old'])
  await server.host.create({ id: 'new', agent: 'agent', title: 'New' })
  await server.host.send('new', { id: 'first', text: 'Hi' })
  await expect.poll(() => views.at(-1)).toMatchObject({ chats: [{ title: 'New' }], next: expect.any(String) })
  await server.host.remove('new')
  await expect.poll(titles).toEqual(['Old'])
  stop()
  await expect.poll(streams).toEqual([])
})

test('a followed list tells of a refusal', async () => {
  const { client } = await world('wrong')
  const view = await new Promise((resolve) => followList(client, {}, resolve))
  expect(view).toMatchObject({ error: { code: 'unauthorized' } })
})
