import { createHost } from '@inkfirst/host'
import { Puppet } from '@inkfirst/lab'
import { scratchDatabase, startProxy } from '@inkfirst/lab/postgres'
import { postgresStore } from '@inkfirst/postgres-store'
import { expect, onTestFinished, test } from 'vitest'

function hostAt(url) {
  const store = postgresStore({ url })
  const host = createHost({ store, agents: { agent: new Puppet() }, leaseMs: 60_000 })
  onTestFinished(() => host.close().then(() => store.close()))
  return host
}

test('a cursor from another host is good at an owner that has not yet heard of its commit', async () => {
  const url = await scratchDatabase()
  const link = await startProxy(url)
  const [owner, other] = [hostAt(link.url), hostAt(url)]
  await owner.create({ id: 'chat', agent: 'agent' })
  await owner.append('chat', { type: 'app.first' })
  const { cursor } = await other.read('chat')

  link.loseReplies()
  const appended = owner.append('chat', { type: 'app.second' })
  await expect.poll(async () => (await other.read('chat')).cursor).not.toBe(cursor)
  const following = owner.follow('chat', { after: (await other.read('chat')).cursor })
  const first = following.then((updates) => updates[Symbol.asyncIterator]().next())
  link.heal()
  await appended
  await owner.append('chat', { type: 'app.third' })
  expect((await first).value).toMatchObject({ type: 'entries', entries: [{ type: 'app.third' }] })
})
