import { expect, onTestFinished, test, vi } from 'vitest'
import { proxyTo, said, world } from './world.ts'

const { url, pid, opener } = await world()
const batch = { items: [said(3, 'apples')], cursor: '1' }
const failure = (pattern) => ({ name: 'InkfirstError', code: 'mirror_failed', message: expect.stringMatching(pattern) })
const never = () => new Promise(() => {})

test('asks for its URL on first use, and again only after a connection failure', async () => {
  const proxy = await proxyTo(url)
  const ask = vi.fn().mockRejectedValueOnce(new Error('Install it')).mockResolvedValueOnce(proxy.url)
  const mirror = opener({ url: ask.mockResolvedValue(url) })()
  expect(ask).toHaveBeenCalledTimes(0)
  await expect(mirror.cursors()).rejects.toMatchObject(failure(/^Install it$/))
  await mirror.apply('a', batch)
  proxy.intercept = () => undefined
  await expect(mirror.cursors()).rejects.toMatchObject(failure(`${proxy.url} could not be reached. Start it`))
  expect(ask).toHaveBeenCalledTimes(2)
  expect(await mirror.cursors()).toEqual(new Map([['a', '1']]))
  expect(ask).toHaveBeenCalledTimes(3)
})

test.each(['', 'nonsense', url.replace('http://', ''), `${url}/path`, url.replace('//', '//me:pw@')])(
  'reports a bad URL at its first use (%#)',
  async (bad) => {
    await expect(opener({ url: bad })().cursors()).rejects.toMatchObject(failure(/^Chroma's URL must be like/))
  },
)

test.each([
  [401, /refused access.*Check the key/],
  [404, /Check that it is Chroma/],
  [500, /failed: disk full/],
])('sends its headers, and explains a %i', async (status, pattern) => {
  const proxy = await proxyTo(url)
  proxy.intercept = () => Response.json({ message: 'disk full' }, { status })
  const mirror = opener({ url: proxy.url, headers: { 'x-chroma-token': 'dummy' } })()
  await expect(mirror.cursors()).rejects.toMatchObject(failure(pattern))
  expect(proxy.requests[0].headers['x-chroma-token']).toBe('dummy')
})

test.each([
  [() => Promise.reject(new Error('No credit left')), /embedding function failed. No credit left/],
  [async () => [], /0 vectors for 1 texts/],
])('reports an embedding function that fails (%#)', async (generate, pattern) => {
  await expect(opener({ embeddingFunction: { generate } })().apply('a', batch)).rejects.toMatchObject(failure(pattern))
})

test('times out on a frozen server, and converges once that runs again', async () => {
  const [open, proxy] = [opener(), await proxyTo(url)]
  await open().apply('a', batch)
  onTestFinished(() => void process.kill(pid, 'SIGCONT'))
  proxy.onWrite(1, (forward) => process.kill(pid, 'SIGSTOP') && forward())
  const next = { items: [said(4, 'pears')], after: '1', cursor: '2' }
  await expect(open({ url: proxy.url, timeoutMs: 1000 }).apply('a', next)).rejects.toMatchObject(
    failure(/did not answer within 1000 ms/),
  )
  await expect.poll(() => proxy.requests.filter((request) => request.open)).toEqual([])

  process.kill(pid, 'SIGCONT')
  expect(await open().cursors()).toEqual(new Map([['a', '1']]))
  await open().apply('a', next)
  expect([await open().cursors(), await open().itemIds('a')]).toEqual([new Map([['a', '2']]), [3, 4]])
})

test('gives up on an embedding function that never answers', async () => {
  const generate = () => vi.advanceTimersByTimeAsync(400_000).then(never)
  const mirror = opener({ embeddingFunction: { generate } })()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  await expect(mirror.apply('a', batch)).rejects.toMatchObject(failure(/embedding function.*within 300000 ms/))
})

test('timeoutMs may be endless, but not negative or NaN', async () => {
  for (const timeoutMs of [Infinity, 2 ** 31])
    await expect(opener({ timeoutMs })().apply('a', batch)).resolves.toBeUndefined()
  for (const timeoutMs of [-1, NaN]) expect(opener({ timeoutMs })).toThrow(/`timeoutMs` must be 0 or more/)
})

test('closing ends what waits for the server or for its URL, and closes the embedder', async () => {
  const proxy = await proxyTo(url)
  proxy.intercept = never
  const embeddingFunction = { generate: never, close: vi.fn() }
  const mirrors = [proxy.url, never].map((url) => opener({ url, embeddingFunction })())
  const outcomes = mirrors.map((mirror) => mirror.cursors().catch(({ code }) => code))
  await expect.poll(() => proxy.requests).toHaveLength(2)
  for (const mirror of mirrors) await mirror.close()
  expect(await Promise.all(outcomes)).toEqual(['closed', 'closed'])
  await expect.poll(() => proxy.requests.filter((request) => request.open)).toEqual([])
  await expect(mirrors[0].cursors()).rejects.toMatchObject({ code: 'closed' })
  expect(embeddingFunction.close).toHaveBeenCalledTimes(2)
})
