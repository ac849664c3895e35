import { initialState } from '@inkfirst/core'
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createClient, followChat } from '../src/index.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000)
const refusal = (status, code) => () => Response.json({ error: { code, message: code } }, { status })
const OUTAGES = {
  'a refused connection': () => Promise.reject(new TypeError('fetch failed')),
  "a proxy's 502": () => new Response('Bad Gateway', { status: 502 }),
  "a proxy's 503": () => new Response('No server', { status: 503 }),
  closed: refusal(503, 'closed'),
  unavailable: refusal(503, 'unavailable'),
  lease_lost: refusal(503, 'lease_lost'),
  unknown: refusal(504, 'unknown'),
}

const event = (name, data) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`
const followed = (update) => event('followed', { index: 0, update })
const SNAPSHOT = followed({
  type: 'snapshot',
  snapshot: { items: [], cursor: 'c', status: 'idle', state: initialState },
})
const LIVE = followed({ type: 'live' })
const ending =
  (code, before = '') =>
  () =>
    new Response(before + event('failure', { code, message: code }))
const lasting = (text) => () =>
  new Response(new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode(text)) }))

/** The server gives these replies in order, and the last one from then on. */
function world(...replies) {
  const requests = []
  const client = createClient({ fetch: async (request) => (replies[requests.push(request) - 1] ?? replies.at(-1))() })
  const chat = followChat(client, 'chat')
  const follow = () => {
    const connections = new Set()
    onTestFinished(chat.subscribe(() => connections.add(chat.view.connection)))
    return connections
  }
  return { client, chat, requests, replies, follow }
}

describe.each(Object.entries(OUTAGES))('after %s', (name, outage) => {
  const outcomeOf = async (call) => {
    const { client, requests } = world(outage, outage, () => Response.json({}))
    const outcome = call(client).then(
      () => 'done',
      ({ message }) => message,
    )
    await pass(2)
    return [await outcome, requests.length]
  }

  test.each([
    ['a read', (client) => client.read('chat')],
    ['a list', (client) => client.list()],
    ['a send', (client) => client.send('chat', { id: 'one', text: 'Hi' })],
    ['a Stop', (client) => client.stop('chat')],
  ])('%s is tried again', async (_, call) => {
    expect(await outcomeOf(call)).toEqual(['done', 3])
  })

  test.each([
    ['a new chat', (client) => client.create({ agent: 'agent' })],
    ['an answer', (client) => client.answer('chat', 1, { decision: 'allow' })],
    ['continuing', (client) => client.continue('chat')],
    ['a withdrawal', (client) => client.withdraw('chat', 'one')],
  ])('%s is tried again only if nothing happened', async (_, call) => {
    const didNothing = name === 'closed' || name === 'unavailable'
    const unknown = [expect.stringContaining('may or may not have happened'), 1]
    expect(await outcomeOf(call)).toEqual(didNothing ? ['done', 3] : unknown)
  })

  test('a followed chat goes on from its cursor, and never shows as offline', async () => {
    const { follow, requests } = world(ending('closed', SNAPSHOT + LIVE), outage, outage, lasting(LIVE))
    const connections = follow()
    await pass(20)
    expect([[...connections], requests.length]).toEqual([['live'], 4])
    expect(JSON.parse(new URL(requests[3].url).searchParams.get('follow'))).toEqual([{ id: 'chat', after: 'c' }])
  })

  test('a message in the outbox shows no error while it is tried again', async () => {
    const { chat } = world(outage, outage, () => Response.json({}))
    const sent = chat.send('Hi')
    await pass(2)
    expect([await sent, chat.view.outbox[0].error]).toEqual([true, undefined])
  })
})

test('an outage that lasts is shown, and a call gives up', async () => {
  const { client, chat, follow, replies } = world(OUTAGES.unavailable)
  follow()
  void chat.send({ id: 'one', text: 'Hi' })
  const failed = Promise.all([client.list(), client.clear('chat')].map((call) => call.catch(({ code }) => code)))
  await pass(15)
  const error = { code: 'unavailable' }
  expect(chat.view).toMatchObject({ connection: 'offline', error, outbox: [{ status: 'sending', error }] })
  expect(await failed).toEqual(['unavailable', 'unavailable'])
  chat.discard('one')
  replies[0] = lasting(SNAPSHOT + LIVE)
  await pass(6)
  expect(chat.view).toMatchObject({ connection: 'live', error: undefined })
})

test('an error that is no outage shows at once, and is not tried again', async () => {
  const { client, chat, follow, requests } = world(refusal(403, 'forbidden'))
  await expect(client.list()).rejects.toMatchObject({ code: 'forbidden' })
  expect(requests).toHaveLength(1)
  follow()
  await pass(0.01)
  expect(chat.view).toMatchObject({ connection: 'offline', error: { code: 'forbidden' } })
})

test('a server that answers but has no database is asked ever less often', async () => {
  const { client, chat, follow, requests } = world(ending('unavailable'))
  const end = new AbortController()
  onTestFinished(() => end.abort())
  client.events({ signal: end.signal })
  follow()
  await pass(30)
  expect(chat.view.connection).toBe('offline')
  expect(requests.length).toBeLessThan(15)
})
