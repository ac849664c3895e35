import { query, startPostgres, startProxy } from '@inkfirst/lab/postgres'
import { expect, it } from 'vitest'
import {
  codeOf,
  delta,
  forward,
  holding,
  joined,
  note,
  open,
  staysPending,
  storeOn,
  texts,
  watched,
  write,
} from './stores.ts'

const WAITING = `from pg_stat_activity where wait_event = 'SyncRep'`

it("loses no acknowledged line in a crash, though the role's commits are not synchronous, and answers a request across it", async () => {
  const server = await startPostgres({ synchronous_commit: 'off', wal_writer_delay: '10s' })
  const store = storeOn(server.url)
  const { held, answer } = holding()
  const [me, peer] = [await joined(store, { leaseMs: 30_000 }), await joined(store, { leaseMs: 30_000, answer })]
  const log = await open(store, 'a', me)
  const asking = me.ask(peer.id, 'question')
  await expect.poll(() => held.length).toBe(1)
  await write(log, delta(1))
  await server.crash()
  const writing = write(log, delta(2))
  await server.restart()
  await writing
  expect(await texts(store)).toEqual([1, 2])
  await expect.poll(() => query(server.url, 'select from inkfirst.mail where is_taken')).toHaveLength(1)
  held[0].reply('answer')
  expect([await asking, held.length]).toEqual(['answer', 1])
})

it('works again by itself after a crash that outlasts the lease', async () => {
  const server = await startPostgres()
  const [store, other] = [storeOn(server.url), storeOn(server.url)]
  const [me, peer] = [await joined(store, { leaseMs: 2000 }), await joined(other, { leaseMs: 2000 })]
  const log = await open(store, 'a', me)
  const { told, watch } = await watched(other)
  await server.crash()
  expect(await log.failed).toMatchObject({ code: 'lease_lost' })
  await log.close()
  await server.restart()
  await expect.poll(() => [peer.abandoned.has('a'), me.abandoned.has('a')]).toEqual([true, true])
  await watch.caughtUp()
  expect(new Set(told)).toEqual(new Set(['missed']))
  await write(await open(store, 'a', me), note(1))
  await expect.poll(() => told).toContainEqual({ id: 'a', isWhole: false })
  await expect.poll(() => me.peers()).toEqual([peer.id])
  expect(await me.ask(peer.id, 'hello')).toBe('hello')
})

it('neither acknowledges nor shows a line that the synchronous standby lacks', async () => {
  const primary = await startPostgres({ client_min_messages: 'error' })
  const standby = await primary.standby()
  const proxy = await startProxy(primary.url)
  const [store, other] = [storeOn(proxy.url), storeOn(proxy.url)]
  const log = await open(store, 'a', await joined(store, { leaseMs: 60_000 }))
  await write(log, delta(1))
  await other.list()
  await standby.crash()
  const writing = write(log, delta(2))
  await expect
    .poll(() => query(primary.adminUrl, `select pg_cancel_backend(pid) ${WAITING} and query like '%commit_chunks%'`))
    .toHaveLength(1)
  await expect.poll(() => query(primary.url, 'select head::int from inkfirst.logs')).toEqual([{ head: 3 }])
  const reads = [texts(other), other.read('a').last(), other.list()]
  expect(await Promise.all([writing, ...reads].map((call) => staysPending(call)))).toEqual([true, true, true, true])

  await primary.crash()
  await standby.restart()
  await standby.promote()
  proxy.retarget(standby.url)
  await writing
  await Promise.all(reads)
  await write(log, delta(3))
  expect(await texts(other)).toEqual([1, 2, 3])
})

it("does not use up the server's connections while its standby is away", async () => {
  const primary = await startPostgres()
  const standby = await primary.standby()
  const store = storeOn(primary.url)
  const me = await joined(store, { leaseMs: 1000 })
  await store.create('a', [])
  await standby.crash()
  expect(await Promise.all([store.list(), store.read('a').last()].map(codeOf))).toEqual(['unavailable', 'unavailable'])
  await expect
    .poll(() => query(primary.adminUrl, `select ${WAITING} and query ~ 'read_pages|await_standby|renew_lease'`))
    .toEqual([])
  await standby.restart()
  await expect.poll(() => codeOf(me.peers())).toBe('no error')
})

it.each(['still', 'no longer'])(
  'notices that the database has lost acknowledged lines, and %s has the lease',
  async (hasLease) => {
    const primary = await startPostgres()
    const proxy = await startProxy(primary.url)
    const store = storeOn(proxy.url)
    const join = () => joined(store, { leaseMs: 20_000 })
    for (const id of ['busy', 'idle', 'intact']) await store.create(id, [note('kept')])
    const openAll = (me) => Promise.all(['busy', 'idle', 'intact'].map((id) => open(store, id, me)))
    let logs = hasLease === 'still' ? await openAll(await join()) : undefined
    const copy = await primary.standby({ synchronous: false })
    await copy.promote()
    logs ??= await openAll(await join())
    const [busy, idle, intact] = logs
    const [kept, { told }, { next }] = [idle.head, await watched(store), await store.changes()]
    await Promise.all([write(busy, note('lost')), write(idle, note('lost'))])
    const lost = idle.head

    proxy.retarget(copy.url)
    expect(await codeOf(write(busy, note('refused')))).toBe('replaced')
    expect(await idle.failed).toMatchObject({ code: 'replaced' })
    await idle.close()
    await write(await open(store, 'idle'), note('lost'))
    expect(await codeOf(forward(store.read('idle'), lost))).toBe('stale_cursor')
    expect(await forward(store.read('idle'), kept)).toHaveLength(1)
    expect(await codeOf(write(intact, note('more')))).toBe(hasLease === 'still' ? 'no error' : 'lease_lost')
    expect((await store.changes(next)).ids).toBeUndefined()
    await expect.poll(() => told).toContain('missed')
  },
)
