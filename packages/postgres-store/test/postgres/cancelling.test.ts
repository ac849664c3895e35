import { query, startPgBouncer, startPostgres } from '@inkfirst/lab/postgres'
import { expect, onTestFinished, test } from 'vitest'
import { Database } from '../../src/kit/index.ts'

async function timeOut(url: string) {
  const database = new Database({ url }, { schema: 'slow', migrations: ['select'] })
  onTestFinished(() => database.close())
  await database.query('select')
  const sleeping = database.query('select pg_sleep(3)', [], { timeoutMs: 500, patienceMs: 0 })
  await expect(sleeping).rejects.toThrow('no answer within')
}

test('a statement that gets no answer is cancelled, but no cancel request goes to a pooler', async () => {
  const server = await startPostgres()
  const bouncer = await startPgBouncer(server.url)
  const sleepers = () => query(server.adminUrl, `select from pg_stat_activity where wait_event = 'PgSleep'`)
  await timeOut(bouncer.url)
  await expect.poll(sleepers, { interval: 100 }).toEqual([])
  expect(bouncer.log()).not.toContain('cancel')
  await timeOut(server.url)
  await expect.poll(() => server.log()).toContain('canceling statement due to user request')
})
