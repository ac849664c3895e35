import { expect, test, vi } from 'vitest'
import { world } from './events-world.ts'

test("the stream has the host's events for the caller's chats only, and ends when the host closes", async () => {
  const { host, listen } = await world()
  const { seen, ended } = await listen({})
  await host.update('b1', { title: 'Secret' })
  await host.update('a1', { title: 'Mine' })
  await host.remove('a2')
  await expect.poll(() => seen.at(-1)).toEqual({ event: 'deleted', data: { type: 'deleted', id: 'a2' } })
  expect(seen).toContainEqual({
    event: 'title',
    data: { type: 'title', chat: expect.objectContaining({ id: 'a1', title: 'Mine' }) },
  })
  expect(JSON.stringify(seen)).not.toMatch(/b1|Secret/)
  await host.close()
  await ended
  expect(seen.at(-1)).toMatchObject({ event: 'failure', data: { code: 'closed' } })
})

test.each(['GET', 'POST'])(
  'by %s, each followed chat has its own cursor, scope check, error and deletion',
  async (method) => {
    const { host, listen } = await world()
    const { cursor } = await host.read('a1')
    await host.update('a1', { title: 'Missed' })
    const follow = [
      { id: 'a1', after: cursor },
      { id: 'a1' },
      { id: 'a2' },
      { id: 'b1' },
      { id: 'none' },
      { id: '../a1' },
    ]
    const { seen, types, updates } = await listen({ follow, host: false }, method)
    await expect
      .poll(() => follow.map((_, index) => types(index).join()))
      .toEqual(['entries,live', 'snapshot,live', 'snapshot,live', 'deleted', 'deleted', 'failure'])
    expect(updates(5)[0].error.code).toBe('invalid_id')

    await host.update('a2', { metadata: { owner: 'b' } })
    await expect.poll(() => types(2)).toEqual(['snapshot', 'live', 'deleted'])
    await host.update('a1', { title: 'Live' })
    for (const index of [0, 1])
      await expect.poll(() => updates(index).at(-1).entries).toMatchObject([{ title: 'Live' }])
    expect(seen.filter(({ event }) => event !== 'followed')).toEqual([])
  },
)

test('with live=false the stream ends once every chat has caught up', async () => {
  const { listen } = await world()
  const { ended, types } = await listen({ follow: [{ id: 'a1' }, { id: 'a2' }], live: false })
  await ended
  expect([types(0), types(1)]).toEqual(Array(2).fill(['snapshot', 'live']))
})

test('a client that reads nothing holds few snapshots, and its leaving ends every follower', async () => {
  const { host, request } = await world()
  const scoped = host.within({ owner: 'a' })
  const counts = { opened: 0, snapshots: 0 }
  const signals = new Set<AbortSignal>()
  const follow = scoped.follow.bind(scoped)
  scoped.follow = async (id, options) => {
    const updates = await follow(id, options)
    counts.opened++
    signals.add(options.signal)
    return (async function* () {
      for await (const update of updates) {
        counts.snapshots++
        yield update
      }
    })()
  }
  vi.spyOn(host, 'within').mockReturnValue(scoped)
  const response = await request({ follow: Array(50).fill({ id: 'a1' }) }, 'POST')
  await expect.poll(() => counts).toEqual({ opened: 50, snapshots: 4 })
  await host.update('a1', { title: 'Later' })
  expect(counts.snapshots).toBe(4)
  await response.body.cancel()
  expect([...signals].map(({ aborted }) => aborted)).toEqual([true])
})

test.each([
  [{ follow: 'a1' }, 400],
  [{ follow: [{ id: 1 }] }, 400],
  [{ follow: Array(10_001).fill({ id: 'a1' }) }, 413],
])('a bad list of chats is refused (%#)', async (query, status) => {
  const { request } = await world()
  const response = await request(query, 'POST')
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining('follow')])
})
