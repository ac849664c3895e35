import { expect, test } from 'vitest'
import { proxyTo, said, world } from './world.ts'

const { url, opener, client } = await world()
const batch = { items: [said(3, 'apples')], cursor: '1' }

async function expectEmptyAndUsable(mirror) {
  expect(await mirror.cursors()).toEqual(new Map())
  expect(await mirror.itemIds('a')).toEqual([])
  await mirror.apply('a', batch)
  expect(await mirror.search({ text: 'apples' })).toMatchObject([{ chat: 'a', item: 3 }])
}

test('writes nothing in 50 openings with no change', async () => {
  const [open, proxy] = [opener(), await proxyTo(url)]
  await open().apply('a', batch)
  for (let n = 0; n < 50; n++) expect(await open({ url: proxy.url }).cursors()).toEqual(new Map([['a', '1']]))
  await open({ url: proxy.url }).purge('never there')
  expect(proxy.writes()).toEqual([])
})

test.each([
  ['another model', (old) => ({ embeddingFunction: { ...old, getConfig: () => ({ model: 'next' }) } })],
  ['another embedder', () => ({ embeddingFunction: { generate: async (texts) => texts.map(() => [1, 2]) } })],
  ['text to be stored', () => ({ storeText: true })],
])('with %s, it refuses to search until cursors() has emptied it', async (_, change) => {
  const open = opener()
  await open().apply('a', batch)
  const changed = open(change(open.embeddingFunction))
  await expect(changed.search({ text: 'apples' })).rejects.toMatchObject({ code: 'conflict' })
  expect(await open().itemIds('a')).toEqual([3])
  await expectEmptyAndUsable(changed)
})

test.each([[['']], [['-chats']], [['', '-chats']]])('is empty once %j is deleted from outside', async (suffixes) => {
  const open = opener()
  const mirror = open()
  for (const chat of ['a', 'b']) await mirror.apply(chat, batch)
  for (const suffix of suffixes) await client.deleteCollection({ name: open.collection + suffix })
  await expect(mirror.apply('a', { after: '1', cursor: '2' })).rejects.toMatchObject({ code: 'conflict' })
  await expectEmptyAndUsable(mirror)
  expect(await (await client.getCollection({ name: `${open.collection}-chats` })).count()).toBe(1)
})

test.each(['', '-chats'])('leaves alone a collection NAME%s that is not its own', async (suffix) => {
  const [open, proxy] = [opener(), await proxyTo(url)]
  await client.createCollection({ name: open.collection + suffix, embeddingFunction: null })
  const mirror = open({ url: proxy.url })
  for (const call of [() => mirror.cursors(), () => mirror.clear(), () => mirror.apply('a', batch)])
    await expect(call()).rejects.toMatchObject({
      code: 'mirror_failed',
      message: expect.stringContaining('Pass another name'),
    })
  expect(proxy.writes()).toEqual([])
})

test("never sends an embedder's key, and keeps its rows when the key changes", async () => {
  const proxy = await proxyTo(url)
  const open = opener({ url: proxy.url })
  const withKey = (api_key) =>
    open({ embeddingFunction: { ...open.embeddingFunction, buildFromConfig() {}, getConfig: () => ({ api_key }) } })
  await withKey('dummy-key-1').apply('a', batch)
  expect(await withKey('dummy-key-2').cursors()).toEqual(new Map([['a', '1']]))
  expect(JSON.stringify(proxy.requests)).not.toContain('dummy-key')
})

test('opens from several places at once, and keeps all their chats', async () => {
  const [open, chats] = [opener(), ['a', 'b', 'c', 'd', 'e']]
  await Promise.all(
    chats.map((chat) =>
      open()
        .cursors()
        .then(() => open().apply(chat, batch)),
    ),
  )
  expect(await open().cursors()).toEqual(new Map(chats.map((chat) => [chat, '1'])))
})
