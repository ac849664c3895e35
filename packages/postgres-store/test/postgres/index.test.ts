import { createHost } from '@inkfirst/host'
import { holdSyncs, Puppet } from '@inkfirst/lab'
import { asAdmin, query, scratchDatabase } from '@inkfirst/lab/postgres'
import { expect, onTestFinished, test, vi } from 'vitest'
import { hashOf } from '../../src/index/hash.ts'
import { delta, forward, open, storeOn, write } from './stores.ts'

const place = (time: number, ...keys: string[]) => ({ type: 'place', time, keys })

/** A store whose logs are where their last `place` line says. */
function indexed(url: string) {
  const store = storeOn(url)
  const describe = vi.fn(async ({ id }) => (await forward(store.read(id))).findLast(({ type }) => type === 'place'))
  const index = store.index(describe)
  const find = async (keys, before?) => {
    const ids = []
    for await (const { id } of index.find(keys, before)) ids.push(id)
    return ids
  }
  return { store, index, describe, find }
}

test('it finds the logs that have all the keys, by falling time and then falling id, from any place', async () => {
  const { store, find } = indexed(await scratchDatabase())
  const logs = Array.from({ length: 250 }, (_, n) => ({ n, id: `${'aB_é'[n % 4]}${n}`, time: Math.floor(n / 7) }))
  await Promise.all(logs.map(({ n, id, time }) => store.create(id, [place(time, 'all', `${n % 2}/2`, `${n % 3}/3`)])))
  logs.sort((a, b) => b.time - a.time || (a.id < b.id ? 1 : -1))
  const ids = logs.map(({ id }) => id)
  expect(await find(['all'])).toEqual(ids)
  expect(await find(['all'], logs[100])).toEqual(ids.slice(101))
  expect(await find(['all'], { time: logs[100].time, id: `${ids[100]}\0` })).toEqual(ids.slice(100))
  expect(await find(['all'], { time: 1e300, id: 'x' })).toEqual(ids)
  expect(await find(['1/3', '0/2'])).toEqual(logs.filter(({ n }) => n % 6 === 4).map(({ id }) => id))
  expect(await find(['other'])).toEqual([])
})

test("it has another host's write at once, and describes a log once for each structural change, on any host", async () => {
  const url = await scratchDatabase()
  const [first, second] = [indexed(url), indexed(url)]
  const log = await open(first.store)
  await write(log, place(1, 'old'))
  expect(await second.find(['old'])).toEqual(['a'])
  await write(log, place(2, 'new'))
  expect([await second.find(['old']), await second.find(['new'])]).toEqual([[], ['a']])

  for (const { describe } of [first, second]) describe.mockClear()
  await write(log, delta('word'))
  expect([await first.find(['new']), await second.find(['new'])]).toEqual([['a'], ['a']])
  expect([first.describe.mock.calls, second.describe.mock.calls]).toEqual([[], []])
  expect(await second.index.stat('a')).toEqual((await first.store.list())[0])

  await log.close()
  await first.store.remove('a')
  expect([await second.find(['new']), await second.index.stat('a')]).toEqual([[], undefined])
  expect(await query(url, 'select from inkfirst.index_keys union all select from inkfirst.described')).toEqual([])
})

test('a slow description does not replace a later one', async () => {
  const url = await scratchDatabase()
  const [slow, quick] = [indexed(url), indexed(url)]
  const log = await open(quick.store)
  slow.describe.mockImplementationOnce(async () => {
    await write(log, place(2, 'new'))
    await quick.find(['new'])
    return place(1, 'old')
  })
  expect([await slow.find(['old']), await slow.find(['new'])]).toEqual([[], ['a']])
})

test('a write during a description is described next, and so is a log that could not be read', async () => {
  const { store, describe, find } = indexed(await scratchDatabase())
  const log = await open(store)
  describe.mockResolvedValueOnce({ time: 0, keys: ['unread'], isProvisional: true })
  describe.mockImplementationOnce(() => write(log, place(2, 'new')).then(() => place(1, 'old')))
  expect([await find(['unread']), await find(['old']), await find(['new'])]).toEqual([['a'], ['a'], ['a']])
})

test('a backlog is described with nobody asking, and the tables hold no key', async () => {
  const url = await scratchDatabase()
  await indexed(url).store.create('a', [place(1, 'private words')])
  await expect
    .poll(() => query(url, 'select is_indexed from inkfirst.logs'), { interval: 100 })
    .toEqual([{ is_indexed: true }])
  expect(await query(url, 'select * from inkfirst.index_keys')).toEqual([
    { log: '1', hash: hashOf('private words'), time: 1, id: 'a' },
  ])
})

test("a host's list goes by what is committed, and not by lines that it could still lose", async () => {
  const url = await scratchDatabase()
  const host = createHost({ store: storeOn(url), agents: { agent: new Puppet() } })
  onTestFinished(() => host.close())
  await host.create({ id: 'chat', agent: 'agent' })
  await host.update('chat', { metadata: { owner: 'a' } })
  const owned = async (owner) => (await host.list({ metadata: { owner } })).chats.length
  const commits = holdSyncs()
  const transferred = host.update('chat', { metadata: { owner: 'b' } })
  await expect.poll(() => commits.held).toBe(1)
  expect([await owned('a'), await owned('b')]).toEqual([1, 0])
  commits.release()
  await transferred
  expect([await owned('a'), await owned('b')]).toEqual([0, 1])
})

test.each([0, 1, 20, 500])(
  'a page reads as few blocks among many logs as among few, if the tables were analyzed with %i',
  async (early) => {
    const [all, user] = [hashOf('all'), hashOf('user')]
    async function blocksAmong(count: number) {
      const url = await scratchDatabase()
      await storeOn(url).list()
      const load = (from, to) => `
      insert into logs (key, id, head, size, modified, structural_seq, format) select n, 'c' || n, 1, 1, n, 1, 1 from generate_series(${from}, ${to}) n;
      insert into described select generate_series(${from}, ${to}), 1;
      insert into index_keys select n, unnest(array[${all}, case when n % ${count / 100} = 0 then ${user} else n end]), n, 'c' || n
        from generate_series(${from}, ${to}) n`
      const lastCall = (call: string) => `select ${call}; explain (analyze, buffers, format json) select ${call}`
      const run = (sql: string) => query(asAdmin(url), `set search_path = inkfirst; ${sql}`)
      await run(`${load(1, early)}; analyze logs, described, index_keys;
      update logs set is_indexed = true; alter table logs alter is_indexed set default true; ${load(early + 1, count)}`)
      // The first of the two calls fills the session's caches.
      const blocks = async (call: string) => {
        const [{ Plan }] = (await run(lastCall(call)))[0]['QUERY PLAN']
        return Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks']
      }
      const entry = (key) => JSON.stringify([{ key, id: `c${key}`, seq: 1, time: 1, hashes: [all] }])
      return [
        await blocks(`unindexed_logs(0, 100)`),
        await blocks(`save_index('${entry(700)}', '{700}')`),
        await blocks(`find_logs('{${user},${all}}', 'infinity', '', 64)`),
        await blocks(`find_logs('{${all}}', 'infinity', '', 64)`),
        await blocks(`find_logs('{${all}}', 200, 'c200', 64)`),
      ]
    }
    const [few, many] = [await blocksAmong(1000), await blocksAmong(30_000)]
    for (const [n, blocks] of many.entries())
      expect(blocks, `${few.join()} ${many.join()}`).toBeLessThanOrEqual(2 * few[n])
  },
)
