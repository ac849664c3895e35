import { setTimeout as sleep } from 'node:timers/promises'
import { inspect } from 'node:util'
import { storeChecks } from '@inkfirst/core/testing'
import { asAdmin, query, scratchDatabase, startPgBouncer, startPostgres, startProxy } from '@inkfirst/lab/postgres'
import pg from 'pg'
import { expect, it, vi } from 'vitest'
import { postgresStore } from '../../src/index.ts'
import { codeOf, delta, joined, note, open, storeOn, texts, watched, write } from './stores.ts'

const server = await startPostgres({ fsync: 'off' })
const withParts = (parts) => Object.assign(new URL(server.url), parts).href

it.each([
  [{}, /either/],
  [{ url: 'postgres://localhost/a', pool: {} }, /either/],
  [{ pool: {} }, /Pool/],
  [{ url: 'mysql://app:hunter2@localhost/a' }, /must look like/],
  [{ url: 'postgres://app:hunter2@localhost:port/a' }, /must look like/],
  [{ url: 'postgres://app:12/hunter2@localhost/a' }, /percent-encoded/],
  [{ url: 'postgres://app:hunter2#1@localhost/a' }, /percent-encoded/],
  [{ url: 'postgres://localhost/a', schema: 'é'.repeat(32) }, /schema/],
  [{ url: 'postgres://localhost/a', schema: '' }, /schema/],
])('refuses the options %j', async (options, message) => {
  const error = await (async () => postgresStore(options))().catch((thrown) => thrown)
  expect(error.message).toMatch(message)
  expect(inspect(error)).not.toContain('hunter2')
})

it('says why it cannot connect, and never shows the password', async () => {
  const [cut, stalled] = [await startProxy(server.url), await startProxy(server.url)]
  await cut.stop()
  stalled.stall()
  const { password } = new URL(server.url)
  const cases = [
    [withParts({ password: `not-${password}` }), /password authentication failed/],
    [withParts({ pathname: password }), /database "\*\*\*" does not exist/],
    [cut.url, /Could not reach PostgreSQL: .*ECONNREFUSED/],
    [stalled.url, /Could not reach PostgreSQL: .*(no connection|timeout)/],
  ]
  for (const [url, message] of cases) {
    const error = await open(storeOn(url)).catch((thrown) => thrown)
    expect(error).toMatchObject({ code: 'unavailable', message: expect.stringMatching(message) })
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(password)
  }
})

it('migrates once for hosts that start together, as a role that owns only the schema', async () => {
  await query(server.adminUrl, `create role tenant login password 'tenant-password'`)
  const [url, schema] = [withParts({ username: 'tenant', password: 'tenant-password' }), `It's "ours" $$`]
  await expect(storeOn(url, { schema }).list()).rejects.toThrow(/no schema .* may not create/)
  await query(server.adminUrl, `create schema ${pg.escapeIdentifier(schema)} authorization tenant`)
  const ids = ['a', 'b', 'c', 'd', 'e']
  await Promise.all(ids.map((id) => storeOn(url, { schema }).create(id, [])))
  expect((await storeOn(url, { schema }).list()).map(({ id }) => id)).toEqual(ids)
})

it('refuses a schema that a newer version has migrated', async () => {
  const url = await scratchDatabase()
  await storeOn(url).list()
  await query(url, 'insert into inkfirst.inkfirst_migrations values (1000)')
  await expect(storeOn(url).list()).rejects.toMatchObject({
    code: 'newer_format',
    message: expect.stringMatching(/version 1000.*Upgrade/),
  })
})

it.each([1, 5])("works on an app's pool of %i, and leaves it as it was", async (max) => {
  const pool = new pg.Pool({
    connectionString: await scratchDatabase(),
    max,
    types: { getTypeParser: () => () => 'mangled' },
  })
  const store = postgresStore({ pool })
  const [me, peer, { told }] = [await joined(store), await joined(store), await watched(store)]
  const log = await open(store, 'a', me)
  log.append(note(1))
  expect(await me.ask(peer.id, 'hello')).toBe('hello')
  await expect.poll(() => told).toContainEqual({ id: 'a', isWhole: true })
  await store.close()
  expect(await codeOf(store.list())).toBe('closed')
  expect((await pool.query(`select from inkfirst.logs where head = 2 and lease is null`)).rowCount).toBe(1)
  expect(pool.listenerCount('error')).toBe(0)
  await pool.end()
})

it("passes the store's checks where transactions are serializable by default", async () => {
  const url = await scratchDatabase()
  await query(
    asAdmin(url),
    `alter database ${pg.escapeIdentifier(new URL(url).pathname.slice(1))} set default_transaction_isolation = serializable`,
  )
  for (const [n, check] of storeChecks.entries()) await check.run(storeOn(url, { schema: `check${n}` }))
  const creates = await Promise.all([1, 2, 3, 4].map((n) => codeOf(storeOn(url).create('a', [note(n)]))))
  expect(creates.filter((code) => code !== 'already_exists')).toEqual(['no error'])
})

it('polls behind PgBouncer, with a few queries a second when it is idle', async () => {
  const { url } = await startPgBouncer(server.url)
  const [store, other] = [storeOn(url), storeOn(url)]
  const [me, peer, { told }] = [await joined(store), await joined(other), await watched(other)]
  const log = await open(store, 'a', me)
  for (const n of [1, 2, 3]) {
    told.length = 0
    await write(log, delta(n))
    await expect.poll(() => told).toContainEqual(expect.objectContaining({ id: 'a' }))
    expect(await me.ask(peer.id, n)).toBe(n)
  }
  log.handOver()
  await log.close()
  await expect.poll(() => peer.abandoned.has('a')).toBe(true)
  expect(await texts(other)).toEqual([1, 2, 3])

  await store.close()
  await sleep(1500)
  const [spy, start] = [vi.spyOn(pg.Client.prototype, 'query'), performance.now()]
  await sleep(2000)
  expect(spy.mock.calls.length / ((performance.now() - start) / 1000)).toBeLessThan(7)
})
