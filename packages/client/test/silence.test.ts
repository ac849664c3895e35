import { initialState } from '@inkfirst/core'
import { deferred } from '@inkfirst/core/internal'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { createClient, followChat } from '../src/index.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const never = () => new Promise(() => {})
const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000)
const snapshot = { items: [], cursor: 'c', status: 'idle', state: initialState }

function world(answer) {
  const requests = []
  const client = createClient({ fetch: async (request) => answer(requests.push(request), request) })
  return { requests, client, chat: followChat(client, 'chat') }
}

test('keep-alives hold a stream, and silence ends it and a reconnection that gets no answer', async () => {
  let stream
  const cancel = vi.fn()
  const body = new ReadableStream({ start: (controller) => void (stream = controller), cancel })
  const write = (text) => stream.enqueue(new TextEncoder().encode(text))
  const { chat, requests } = world((count) => (count === 1 ? new Response(body) : never()))
  onTestFinished(chat.subscribe(() => {}))
  write(`event: followed\ndata: ${JSON.stringify({ index: 0, update: { type: 'snapshot', snapshot } })}\n\n`)
  for (let count = 0; count < 10; count++) {
    await pass(15)
    write(':\n\n')
  }
  expect([chat.view.connection, requests.length]).toEqual(['live', 1])
  await pass(46)
  expect([chat.view.connection, requests.length, cancel.mock.calls.length]).toEqual(['offline', 2, 1])
  await pass(45)
  expect([requests.length, requests[1].signal.aborted]).toEqual([3, true])
})

test('a send with no answer is tried again under its id, and the next one follows', async () => {
  const { chat, requests } = world((count) => (count === 1 ? never() : Response.json({})))
  const sends = ['one', 'two'].map((id) => chat.send({ id, text: id }))
  await pass(45)
  expect(await Promise.all(sends)).toEqual([true, true])
  expect(await Promise.all(requests.map(async (request) => (await request.json()).id))).toEqual(['one', 'one', 'two'])
  expect(requests[0].signal.aborted).toBe(true)
})

test('a Stop that never gets through rejects, and later sends go on', async () => {
  const { chat } = world((_, { url }) => (url.endsWith('/messages') ? Response.json({}) : never()))
  await chat.send('one')
  const outcomes = Promise.all([chat.stop().catch(({ code }) => code), chat.send('two')])
  await vi.runAllTimersAsync()
  expect(await outcomes).toEqual(['offline', true])
})

test('an export, a first read and a large upload may take long', async () => {
  const slow = deferred()
  const { client, requests } = world(() => slow.promise.then(() => Response.json({})))
  const all = Promise.all([
    client.export('chat', 'markdown'),
    client.read('chat'),
    client.follow('chat'),
    client.send('chat', { id: 'large', text: 'x'.repeat(5_000_000) }),
  ])
  await pass(300)
  slow.resolve()
  await all
  expect(requests.map(({ signal }) => signal.aborted)).toEqual([false, false, false, false])
})

test('the last unsubscribe ends the stream, also where `fetch` has lost the signal', async () => {
  const cancel = vi.fn()
  const { chat } = world(() => new Response(new ReadableStream({ cancel })))
  const unsubscribe = chat.subscribe(() => {})
  await pass(1)
  unsubscribe()
  await pass(1)
  expect(cancel).toHaveBeenCalledOnce()
})
