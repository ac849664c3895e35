import { describe, expect, test } from 'vitest'
import { numbered, proxyTo, said, world } from './world.ts'

const { url, opener } = await world()
const CUTS = {
  refused: () => Response.json({ message: 'disk full' }, { status: 500 }),
  'landed with its answer lost': (forward) => forward().then(() => undefined),
}

async function behindProxy() {
  const [open, proxy] = [opener(), await proxyTo(url)]
  await open().cursors()
  return { open, proxy, mirror: open({ url: proxy.url }), other: open() }
}

describe.each(Object.entries(CUTS))('a write that is %s', (name, cut) => {
  const landed = (nth) => (name === 'refused' ? nth - 1 : nth)

  test.each([1, 2, 3, 4])('as number %i of a first batch hides no rows, and the retry converges', async (nth) => {
    const { open, proxy, mirror } = await behindProxy()
    const batch = { items: numbered(100), cursor: '1' }
    proxy.onWrite(nth, cut)
    await expect(mirror.apply('a', batch)).rejects.toMatchObject({ code: 'mirror_failed' })
    const [cursor, rows] = [(await mirror.cursors()).get('a'), (await mirror.itemIds('a')).length]
    const states = [
      [undefined, 0],
      ['', 0],
      ['', 96],
      ['', 100],
      ['1', 100],
    ]
    expect([cursor, rows]).toEqual(states[landed(nth)])

    open.embedded.length = 0
    await mirror.apply('a', batch)
    expect(await mirror.cursors()).toEqual(new Map([['a', '1']]))
    expect(await mirror.itemIds('a')).toHaveLength(100)
    expect(open.embedded).toHaveLength(100 - rows)
  })

  test.each([1, 2, 3])('as number %i of a rewind keeps the cursor from passing it', async (nth) => {
    const { proxy, mirror } = await behindProxy()
    await mirror.apply('a', { items: numbered(3), cursor: '1' })
    const batch = { dropFrom: 1, items: [said(7, 'pears')], after: '1', cursor: '2' }
    proxy.onWrite(nth, cut)
    await expect(mirror.apply('a', batch)).rejects.toMatchObject({ code: 'mirror_failed' })
    expect((await mirror.cursors()).get('a')).toBe(landed(nth) === 3 ? '2' : '1')
    await mirror.apply('a', batch)
    expect([(await mirror.cursors()).get('a'), await mirror.itemIds('a')]).toEqual(['2', [0, 7]])
  })

  test.each([1, 2, 3])('as number %i of a purge leaves no cursor that lies', async (nth) => {
    const { proxy, mirror } = await behindProxy()
    await mirror.apply('a', { items: numbered(2), cursor: '1' })
    proxy.onWrite(nth, cut)
    await expect(mirror.purge('a')).rejects.toMatchObject({ code: 'mirror_failed' })
    const states = [
      ['1', [0, 1]],
      ['', [0, 1]],
      ['', []],
      [undefined, []],
    ]
    expect([(await mirror.cursors()).get('a'), await mirror.itemIds('a')]).toEqual(states[landed(nth)])
    await mirror.purge('a')
    expect([await mirror.cursors(), await mirror.itemIds('a')]).toEqual([new Map(), []])
  })
})

describe('when another process, in the middle of a batch,', () => {
  const first = { items: [said(3, 'apples')], cursor: '1' }
  const second = { items: [said(4, 'pears')], after: '1', cursor: '2' }
  const replay = (other) => other.purge('a').then(() => other.apply('a', first))

  test.each([
    ['clears the mirror', (other) => other.clear(), ['conflict', undefined, []]],
    ['purges the chat', (other) => other.purge('a'), ['conflict', '', [4]]],
    ['replays the chat up to the same cursor', replay, ['conflict', '', [3, 4]]],
    ['applies the same batch', (other) => other.apply('a', second), ['done', '2', [3, 4]]],
  ])('%s, the cursor tells the truth', async (_, interfere, expected) => {
    const { proxy, mirror, other } = await behindProxy()
    await mirror.apply('a', first)
    proxy.onWrite(1, (forward) => interfere(other).then(forward))
    const outcome = await mirror.apply('a', second).catch(({ code }) => code)
    expect([outcome ?? 'done', (await other.cursors()).get('a'), await other.itemIds('a')]).toEqual(expected)
  })

  test('purges the chat while it is being embedded, nothing of the batch is written', async () => {
    const { open, other } = await behindProxy()
    await other.apply('a', first)
    const generate = (texts) => other.purge('a').then(() => open.embeddingFunction.generate(texts))
    const mirror = open({ embeddingFunction: { ...open.embeddingFunction, generate } })
    await expect(mirror.apply('a', second)).rejects.toMatchObject({ code: 'conflict' })
    expect([await other.cursors(), await other.itemIds('a')]).toEqual([new Map(), []])
  })
})

test('a batch that was cut short is taken up again, unless its journal was replaced by an older copy', async () => {
  const { proxy, mirror } = await behindProxy()
  const cursors = new Set(['1', '2'])
  mirror.attach({ has: async (_chat, cursor) => cursors.has(cursor) })
  await mirror.apply('a', { items: [said(3, 'apples')], cursor: '1' })
  proxy.onWrite(3, CUTS.refused)
  const second = { items: [said(4, 'pears')], after: '1', cursor: '2' }
  await expect(mirror.apply('a', second)).rejects.toMatchObject({ code: 'mirror_failed' })
  expect([(await mirror.cursors()).get('a'), await mirror.itemIds('a')]).toEqual(['1', [3, 4]])
  cursors.delete('2')
  expect((await mirror.cursors()).get('a')).toBe('')
  await expect(mirror.apply('a', { after: '1', cursor: '3' })).rejects.toMatchObject({ code: 'conflict' })
})
