import { holdSyncs, outline, storeAt } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { call, delta, done } from './setup.ts'
import { follower, twoHosts } from './two-hosts.ts'

test('a second host reads, lists, forks and exports a chat that the first is writing', async () => {
  const { chat, second, begin } = await twoHosts()
  await begin('go', delta('a'))
  const snapshot = await chat.read()
  expect(await second.read()).toEqual(snapshot)
  expect(await second.host.item(chat.id, snapshot.items[1].id)).toEqual(snapshot.items[1])
  expect((await second.host.lines(chat.id)).lines).toEqual((await chat.host.lines(chat.id)).lines)
  expect((await second.host.list()).chats).toMatchObject([{ status: 'working' }])
  expect(outline(await second.host.read((await second.host.fork(chat.id)).id))).toEqual([
    'user: go',
    'text: a (interrupted)',
  ])
})

test('reading and following take no lock, so another host can write', async () => {
  const { chat, second, exchange } = await twoHosts()
  await exchange('one', 'a')
  await chat.restart()
  await Promise.all([second.read(), second.host.list(), second.host.export(chat.id), follower(second)])
  expect((await exchange('two', 'b')).items).toHaveLength(4)
  expect((await second.host.list({ open: true })).chats).toEqual([])
})

test('a follower on a second host gets each line once, also as the chat passes to that host and back', async () => {
  const { chat, agent, second, begin, exchange } = await twoHosts()
  const { seen, shows } = await follower(second)
  await begin('one', delta('a'))
  await shows('user: one', 'text: a (open)')
  agent.session.emit(delta('b'), done)
  await shows('user: one', 'text: ab')
  await chat.restart()
  await second.host.update(chat.id, { title: 'From the second' })
  await expect.poll(() => seen.snapshot.title).toBe('From the second')
  const again = await follower(chat)
  await second.restart()
  await exchange('two', 'c')
  await again.shows('user: one', 'text: ab', 'user: two', 'text: c')
  expect([seen, again.seen].map(({ types }) => types.lastIndexOf('snapshot'))).toEqual([0, 0])
})

test('a second host shows a structural line only once its owner has synced it', async () => {
  const { chat, agent, second, begin } = await twoHosts()
  await begin('go')
  await chat.read()
  const { seen, shows } = await follower(second)
  const fsyncs = holdSyncs()
  agent.session.emit(call('held'))
  await chat.until(() => fsyncs.held === 1)
  // The follower has been woken by now, and would have shown the line.
  await new Promise((resolve) => setTimeout(resolve, 100))
  expect(outline(seen.snapshot)).toEqual(['user: go'])
  fsyncs.release()
  await shows('user: go', 'tool: held (open)')
})

test('a turn whose owner has died is closed for a follower who only waits, and is never listed as working', async () => {
  const { chat, second, begin, crash } = await twoHosts()
  await begin('go', delta('a'))
  await crash()
  expect((await second.host.list()).chats).toMatchObject([{ status: 'idle' }])
  const crashed = chat.text()
  const lock = await storeAt(chat.home).open(chat.id, { structural: () => true })
  const { shows } = await follower(second)
  await shows('user: go', 'text: a (open)')
  expect(chat.text()).toBe(crashed)
  await lock.close()
  await shows('user: go', 'text: a (interrupted)', 'notice: interrupted')
})

test('a send waits for a reader that is recovering the chat, and is not refused', async () => {
  const { chat, second, begin, crash } = await twoHosts()
  await begin('go')
  await crash()
  const reader = await storeAt(chat.home).open(chat.id, { structural: () => true })
  const sent = chat.send('next')
  await second.read()
  await reader.close()
  await expect(sent).resolves.toBeUndefined()
})
