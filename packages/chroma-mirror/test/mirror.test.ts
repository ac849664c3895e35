import { mirrorChecks } from '@inkfirst/core/testing'
import { describe, expect, test } from 'vitest'
import { numbered, proxyTo, said, world } from './world.ts'

const { url, opener, client } = await world()
const filler = (count) =>
  Array.from({ length: count }, (_, n) => `Step ${n} of the migration copies the next table and checks it.`).join(' ')
const found = async (mirror, query) => (await mirror.search(query)).map(({ chat, item }) => `${chat} ${item}`)

test.each(mirrorChecks)('$name', async (check) => {
  await expect(check.run(opener())).resolves.toBeUndefined()
})

describe('items', () => {
  test('keeps what was said, and drops an item that comes again blank', async () => {
    const mirror = opener()()
    const kinds = ['user', 'text', 'thinking', 'tool', 'command']
    const items = [...kinds.map((kind, id) => ({ id, kind, text: 'apples' })), said(9, ' \n')]
    expect(mirror.detached).toBe(true)
    expect(items.filter((item) => mirror.keeps(item)).map(({ id }) => id)).toEqual([0, 1])
    await mirror.apply('a', { items, cursor: '1' })
    expect(await mirror.itemIds('a')).toEqual([0, 1])
    await mirror.apply('a', { items: [said(0, '')], after: '1', cursor: '2' })
    expect(await mirror.itemIds('a')).toEqual([1])
  })

  test('embeds only the chunks that changed, and still takes a new time or none', async () => {
    const open = opener()
    const [mirror, text] = [open(), filler(40)]
    await mirror.apply('a', { items: [said(3, text, 100), said(4, 'pears', 100)], cursor: '1' })
    expect(open.embedded.splice(0).length).toBeGreaterThan(4)
    const items = [said(3, text, 200), { id: 4, kind: 'text', text: 'pears' }]
    await mirror.apply('a', { dropFrom: 3, items, after: '1', cursor: '2' })
    expect(open.embedded).toEqual([])
    expect(await found(mirror, { text: 'pears', since: 199.5 })).toEqual(['a 3'])
    expect(await found(mirror, { text: 'pears', until: 200 })).toEqual([])
    await mirror.apply('a', { items: [said(3, `${text} Done.`)], after: '2', cursor: '3' })
    expect(open.embedded).toEqual([expect.stringMatching(/Done\.$/)])
  })

  test('gives a chunk the same id in a rebuild', async () => {
    const open = opener()
    const build = async () => {
      await open().clear()
      await open().apply('a', { items: [said(3, filler(30))], cursor: '1' })
      return (await (await client.getCollection({ name: open.collection })).get()).ids
    }
    const ids = await build()
    expect(ids.length).toBeGreaterThan(1)
    expect(await build()).toEqual(ids)
  })

  test("stays under the server's limit on a batch", async () => {
    const proxy = await proxyTo(url)
    proxy.intercept = ({ path }, forward) =>
      path.endsWith('pre-flight-checks') ? Response.json({ max_batch_size: 7 }) : forward()
    const mirror = opener({ url: proxy.url })()
    await mirror.apply('a', { items: numbered(20), cursor: '1' })
    await mirror.apply('a', { items: numbered(20), after: '1', cursor: '2' })
    expect(await mirror.itemIds('a')).toHaveLength(20)
    await mirror.purge('a')
    expect(Math.max(...proxy.writes().map(({ body }) => JSON.parse(body).ids?.length ?? 0))).toBe(7)
  })

  test('sends Chroma no text by default', async () => {
    const proxy = await proxyTo(url)
    const mirror = opener({ url: proxy.url })()
    const chat = { title: 'walrus', project: '/walrus', metadata: { walrus: 'walrus' } }
    await mirror.apply('a', { chat, items: [said(3, 'The walrus sleeps')], cursor: '1' })
    expect(await mirror.search({ text: 'walrus', project: '/walrus' })).toEqual([
      { chat: 'a', item: 3, snippet: '', start: 0, end: 17, distance: expect.any(Number) },
    ])
    expect(JSON.stringify(proxy.requests)).not.toContain('walrus')
  })
})

describe('search', () => {
  test('finds the end of a long message by its meaning, and says where it is', async () => {
    const mirror = opener({ storeText: true })()
    const text = `${filler(60)}\nMy cat knocked a glass of water over the laptop, and now the keyboard is dead.`
    await mirror.apply('a', { items: [said(3, text), said(4, filler(3)), said(5, 'Order a new desk')], cursor: '1' })
    const hits = await mirror.search({ text: 'pet spilled drink on computer' })
    expect(hits[0]).toMatchObject({ item: 3, end: text.length, snippet: text.slice(hits[0].start) })
    expect(hits[0].start).toBeGreaterThan(text.length - 800)
    expect(hits).toEqual(hits.toSorted((a, b) => a.distance - b.distance))
  })

  test('does not let one long message crowd out the limit', async () => {
    const mirror = opener()()
    const others = ['Buy milk', 'The sky is blue', 'Good night'].map((text, n) => said(n + 4, text))
    await mirror.apply('a', { items: [said(3, filler(200)), ...others], cursor: '1' })
    const hits = await found(mirror, { text: 'migration copies a table', limit: 3 })
    expect(hits[0]).toBe('a 3')
    expect(new Set(hits).size).toBe(3)
  })

  test('stores no two equal vectors, which would break the index, yet finds equal texts as near', async () => {
    const open = opener()
    await open().apply('a', { items: Array.from({ length: 50 }, (_, n) => said(n, 'ok')), cursor: '1' })
    const { embeddings } = await (
      await client.getCollection({ name: open.collection })
    ).get({ include: ['embeddings'] })
    expect(new Set(embeddings.map(String)).size).toBe(50)
    const hits = await open().search({ text: 'ok', limit: 50 })
    expect(hits.filter(({ distance }) => distance < 0.001)).toHaveLength(50)
  })

  test('applies a chat and a project together, and follows a project that is unset', async () => {
    const mirror = opener()()
    await mirror.apply('a', { chat: { project: '/a' }, items: [said(3, 'apples')], cursor: '1' })
    await mirror.apply('b', { chat: { project: '/b' }, items: [said(3, 'apples')], cursor: '1' })
    expect(await found(mirror, { text: 'apples', chat: 'a', project: '/a' })).toEqual(['a 3'])
    expect(await found(mirror, { text: 'apples', chat: 'a', project: '/b' })).toEqual([])
    await mirror.apply('a', { chat: { project: null }, after: '1', cursor: '2' })
    expect(await found(mirror, { text: 'apples', project: '/a' })).toEqual([])
  })

  test('refuses a bad query', async () => {
    await expect(opener()().search({ text: 'a', limit: 0 })).rejects.toMatchObject({ code: 'invalid_input' })
  })
})
