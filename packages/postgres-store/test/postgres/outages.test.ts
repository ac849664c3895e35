import { setTimeout as sleep } from 'node:timers/promises'
import { query, scratchDatabase, startProxy } from '@inkfirst/lab/postgres'
import pDefer from 'p-defer'
import pg from 'pg'
import { expect, it, onTestFinished, vi } from 'vitest'
import { Database } from '../../src/kit/database.ts'
import { socketOf } from '../../src/kit/statement.ts'
import { codeOf, delta, holding, joined, note, open, staysPending, storeOn, texts, watched, write } from './stores.ts'

/** A member with an open log that reaches the database through a proxy, and another store that reaches it directly. */
async function behindProxy(member = {}) {
  const url = await scratchDatabase()
  const proxy = await startProxy(url)
  const store = storeOn(proxy.url)
  onTestFinished(() => proxy.heal())
  const me = await joined(store, member)
  return { url, proxy, store, me, log: await open(store, 'a', me), other: storeOn(url) }
}

it.each(['cut', 'stall', 'loseReplies'])('only pauses for a short outage: %s', async (fault) => {
  const { proxy, store, log, other } = await behindProxy({ leaseMs: 6000 })
  await other.create('old', [])
  const { told } = await watched(store)
  proxy[fault]()
  const calls = Promise.all([
    write(log, delta(1)),
    store.create('b', [note('b')]),
    store.remove('old'),
    open(store, 'c'),
    store.list(),
  ])
  await other.create('meanwhile', [])
  expect(await staysPending(calls, 1500)).toBe(true)
  log.append(delta(2))
  proxy.heal()
  await calls
  await log.synced()
  expect([await texts(other), await texts(other, 'b')]).toEqual([[1, 2], ['b']])
  await expect.poll(() => told).toContainEqual({ id: 'meanwhile', isWhole: true })
  expect(told).not.toContain('missed')
})

it('replaces connections that stay silent for good, and keeps its lease', async () => {
  const spy = vi.spyOn(pg.Client.prototype, 'query')
  const { store, log, other } = await behindProxy({ leaseMs: 3000 })
  const { told } = await watched(store)
  for (const client of spy.mock.contexts) socketOf(client).pause()
  await write(log, delta(1))
  await sleep(3000)
  await other.create('b', [])
  await write(log, delta(2))
  expect(await texts(store)).toEqual([1, 2])
  await expect.poll(() => told).toContainEqual({ id: 'b', isWhole: true })
})

it.each([
  [
    'commit_chunks',
    async ({ log, other }) =>
      write(log, note(1))
        .then(() => write(log, note(2)))
        .then(() => texts(other)),
    [1, 2],
  ],
  ['create_log', async ({ store }) => store.create('b', [note(1)]).then(() => texts(store, 'b')), [1]],
  [
    'add_to_draft',
    async ({ store }) =>
      store.create('b', [note('x'.repeat(300_000)), note(2)]).then(async () => (await texts(store, 'b')).length),
    2,
  ],
  ['open_log', async ({ store }) => (await open(store, 'b')).append(note(1)).seq, 2],
  ['take_lock', async ({ store }) => !!(await store.tryLock('job')), true],
  ['release', async ({ log, other }) => log.close().then(() => other.hasWriter('a')), false],
])('runs %s once when its reply is lost', async (name, act, expected) => {
  const parts = await behindProxy()
  const lost = parts.proxy.loseNextCommitReply(new RegExp(name))
  expect(await act(parts)).toEqual(expected)
  await lost
})

it('does not remove a log again that was made anew while the reply was lost', async () => {
  const { proxy, store, other } = await behindProxy()
  await other.create('b', [note('old')])
  const lost = proxy.loseNextCommitReply(/remove_log/).then(() => proxy.cut())
  const removing = store.remove('b')
  await lost
  await other.create('b', [note('new')])
  proxy.heal()
  await removing
  expect(await texts(other, 'b')).toEqual(['new'])
})

it.each(['cut', 'stall'])(
  'gives up its logs and locks before another can take them, and then goes on: %s',
  async (fault) => {
    const { proxy, store, me, log, other } = await behindProxy({ leaseMs: 2000 })
    const [peer, lock] = [await joined(other, { leaseMs: 2000 }), await store.tryLock('job')]
    await write(log, note('kept'))
    proxy[fault]()
    const late = codeOf(write(log, note('late')))
    await expect.poll(() => peer.abandoned.has('a')).toBe(true)
    expect(log.failure).toMatchObject({ code: 'lease_lost', message: expect.stringContaining('"a"') })
    expect(await late).toBe('lease_lost')
    await lock.lost
    await log.close()
    const taken = await open(other, 'a', peer)
    // The stalled commit now reaches the database, and finds the log's head where it expects it.
    proxy.heal()
    await expect.poll(() => peer.peers()).toEqual([me.id])
    await write(taken, note('next'))
    await taken.close()
    await write(await open(store, 'a', me), note('again'))
    expect(await texts(other)).toEqual(['kept', 'next', 'again'])
  },
)

it('says after a long outage whether a call may have run', async () => {
  const { proxy, store, other } = await behindProxy({ leaseMs: 1000 })
  const lost = proxy.loseNextCommitReply(/create_log/).then(() => proxy.cut())
  const maybe = codeOf(store.create('b', []))
  await lost
  const calls = [store.list(), store.read('a').last(), store.create('c', []), open(store, 'd'), store.tryLock('job')]
  expect(await Promise.all([maybe, ...calls.map(codeOf)])).toEqual(['unknown', ...calls.map(() => 'unavailable')])
  expect((await other.list()).map(({ id }) => id)).toEqual(['a', 'b'])
})

it('never runs a create or a remove that was stuck on its way until after it had failed', async () => {
  const { proxy, store, other } = await behindProxy({ leaseMs: 1000 })
  await other.create('old', [])
  // The link stalls just before the two statements that would make the changes.
  const { call } = Object.getOwnPropertyDescriptors(Database.prototype)
  const [arrived, names] = [pDefer(), new Set(['create_log', 'remove_log'])]
  vi.spyOn(Database.prototype, 'call').mockImplementation(async function (name, ...rest) {
    if (names.delete(name)) await (names.size === 0 ? arrived.resolve(proxy.stall()) : arrived.promise)
    return call.value.call(this, name, ...rest)
  })
  expect(await Promise.all([store.create('new', []), store.remove('old')].map(codeOf))).toContain('unknown')
  proxy.heal()
  await store.list()
  await sleep(200)
  expect((await other.list()).map(({ id }) => id)).toEqual(['a', 'old'])
})

it('tries a call only once when the database has been away for a whole lease already', async () => {
  const { proxy, store } = await behindProxy({ leaseMs: 1000 })
  proxy.cut()
  expect(await codeOf(store.list())).toBe('unavailable')
  const next = codeOf(store.list())
  await sleep(500)
  proxy.heal()
  expect(await next).toBe('unavailable')
})

it('releases a log that the database holds for it without its knowing', async () => {
  const { url, me, other } = await behindProxy({ leaseMs: 2000 })
  await other.create('b', [])
  await query(url, `select inkfirst.open_log('b', token, 7) from inkfirst.leases where member = $1`, [me.id])
  await expect.poll(() => other.hasWriter('b')).toBe(false)
  expect(await other.hasWriter('a')).toBe(true)
})

it.each(['post_request', 'check_request'])(
  "answers a request once when the reply to the asker's %s is lost",
  async (name) => {
    const { proxy, me, other } = await behindProxy()
    const { held, answer } = holding()
    const peer = await joined(other, { answer })
    const lost = proxy.loseNextCommitReply(new RegExp(name))
    const asking = me.ask(peer.id, 'question')
    await lost
    await expect.poll(() => held.length).toBe(1)
    held[0].reply('answer')
    expect([await asking, held.length]).toEqual(['answer', 1])
  },
)

it.each(['take_requests', 'post_reply'])(
  "answers a request once when the reply to the peer's %s is lost",
  async (name) => {
    const answer = vi.fn(async () => 'answer')
    const { proxy, me, other } = await behindProxy({ answer })
    const lost = proxy.loseNextCommitReply(new RegExp(name))
    expect(await (await joined(other)).ask(me.id, 'question')).toBe('answer')
    await lost
    expect(answer).toHaveBeenCalledOnce()
  },
)

it('no longer awaits a request by the time that its asker, who is cut off, hears of a failure', async () => {
  const { url, proxy, me, other } = await behindProxy({ leaseMs: 1500 })
  const { held, answer } = holding()
  const peer = await joined(other, { answer, leaseMs: 1500 })
  const asking = codeOf(me.ask(peer.id, 'question'))
  await expect.poll(() => held.length).toBe(1)
  proxy.cut()
  expect([await asking, held[0].isAwaited()]).toEqual(['unknown', false])
  await expect.poll(() => query(url, 'select from inkfirst.mail')).toEqual([])
})

it('never delivers a request that failed as unavailable because its peer was cut off', async () => {
  const answer = vi.fn(async (request) => request)
  const { proxy, me, other } = await behindProxy({ leaseMs: 1500, answer })
  const asker = await joined(other)
  proxy.cut()
  expect(await codeOf(asker.ask(me.id, 'first'))).toBe('unavailable')
  proxy.heal()
  await expect.poll(() => asker.peers()).toEqual([me.id])
  await asker.ask(me.id, 'second')
  expect(answer.mock.calls.map(([request]) => request)).toEqual(['second'])
})

it.each([
  ['another epoch', 'update inkfirst.logs set epoch = epoch + 1'],
  ['another head', 'update inkfirst.logs set head = head + 5'],
  ['an expired lease', 'update inkfirst.leases set expires = 0'],
])('has the database refuse a commit to a log with %s, while its writer suspects nothing', async (_, change) => {
  const { url, log } = await behindProxy({ leaseMs: 600_000 })
  await query(url, change)
  expect(await codeOf(write(log, note('late')))).toBe('lease_lost')
  expect(await query(url, 'select from inkfirst.chunks where last > 1')).toEqual([])
})
