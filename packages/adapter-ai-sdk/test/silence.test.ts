import { InkfirstTransport } from '@inkfirst/adapter-ai-sdk/transport'
import { deferred } from '@inkfirst/lab'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const never = () => new Promise(() => {})
const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000)

function world(answer) {
  const requests = []
  const transport = new InkfirstTransport({ fetch: async (_, init) => answer(requests.push(init)) })
  const send = (id, text = id) =>
    transport.send({ chatId: 'chat', messages: [{ id, role: 'user', parts: [{ type: 'text', text }] }] })
  return { requests, transport, send }
}

test('keep-alives hold a stream, and silence ends it and a reconnection that gets no answer', async () => {
  let stream
  const cancel = vi.fn()
  const body = new ReadableStream({ start: (controller) => void (stream = controller), cancel })
  const answers = [new Response(body), never(), new Response('data: {"type":"end"}\n\n')]
  const { transport, requests } = world((count) => answers[count - 1])
  const chunk = transport.follow('chat', 'send').getReader().read()
  for (let count = 0; count < 10; count++) {
    await pass(15)
    stream.enqueue(new TextEncoder().encode(':\n\n'))
  }
  expect(requests).toHaveLength(1)
  await pass(90)
  expect((await chunk).value).toEqual({ type: 'finish' })
  expect([cancel.mock.calls.length, requests[1].signal.aborted]).toEqual([1, true])
})

test('a send with no answer is tried again under its id, and the next one follows', async () => {
  const { send, requests } = world((count) => (count === 1 ? never() : Response.json({})))
  const sends = Promise.all([send('one'), send('two')])
  await pass(45)
  await sends
  expect(requests.map(({ body }) => JSON.parse(body).id)).toEqual(['one', 'one', 'two'])
})

test('a Stop with no answer rejects, and later sends go on', async () => {
  const { transport, send } = world((count) => (count === 1 ? never() : Response.json({})))
  const outcomes = Promise.all([transport.stop('chat').catch(({ code }) => code), send('one')])
  await pass(45)
  expect(await outcomes).toEqual(['unreachable', { id: 'one' }])
})

test('a load and a large upload may take long', async () => {
  const slow = deferred()
  const { transport, send, requests } = world(() => slow.promise.then(() => Response.json({ messages: [] })))
  const all = Promise.all([transport.load('chat'), send('large', 'x'.repeat(5_000_000))])
  await pass(300)
  slow.resolve()
  await all
  expect(requests).toHaveLength(2)
})

test('an abort ends the stream, also where `fetch` has lost the signal', async () => {
  const [cancel, abort] = [vi.fn(), new AbortController()]
  const { transport } = world(() => new Response(new ReadableStream({ cancel })))
  const reader = transport.follow('chat', 'send', { abortSignal: abort.signal }).getReader()
  const outcome = reader.read().catch(({ name }) => name)
  await pass(1)
  abort.abort()
  await pass(1)
  expect(cancel).toHaveBeenCalledOnce()
  expect(await outcome).toBe('AbortError')
})

test('a stream that breaks names its cause', async () => {
  const cause = new TypeError('reset')
  const fetch = async () => new Response(new ReadableStream({ pull: (stream) => stream.error(cause) }))
  const reader = new InkfirstTransport({ fetch, retries: 0 }).follow('chat', 'send').getReader()
  await expect(reader.read()).rejects.toMatchObject({ code: 'unreachable', cause })
})
