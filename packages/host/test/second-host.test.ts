import { copyFileSync, rmSync, writeFileSync, readFileSync } from 'node:fs'
import { foldSnapshot } from '@inkfirst/core'
import { openLog } from '@inkfirst/jsonl-store'
import { outline, Puppet, TestChat, watchFsyncs } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { call, delta, done, puppetChat } from './setup.ts'

async function twoHosts() {
  const setup = await puppetChat()
  return { ...setup, second: new TestChat(setup.chat.home, { agents: { agent: new Puppet() } }) }
}

/** Folds a chat's updates in the background. */
async function follower({ host, id }) {
  const seen = { snapshot: undefined, types: [] }
  const updates = await host.follow(id)
  void (async () => {
    for await (const update of updates) {
      seen.types.push(update.type)
      if (update.type === 'snapshot') seen.snapshot = update.snapshot
      if (update.type === 'entries') seen.snapshot = foldSnapshot(seen.snapshot, update)
    }
  })()
  await expect.poll(() => seen.snapshot).toBeDefined()
  return { seen, shows: (...lines) => expect.poll(() => outline(seen.snapshot)).toEqual(lines) }
}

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
  const fsyncs = watchFsyncs()
  fsyncs.hold()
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
  const crashed = readFileSync(chat.file)
  const lock = await openLog(chat.file, { structural: () => true })
  const { shows } = await follower(second)
  await shows('user: go', 'text: a (open)')
  expect(readFileSync(chat.file).equals(crashed)).toBe(true)
  await lock.close()
  await shows('user: go', 'text: a (interrupted)', 'notice: interrupted')
})

test('a follower is told of a rewind, a restore and a delete by another process', async () => {
  const { chat, second, exchange } = await twoHosts()
  const { items } = await exchange('one', 'a')
  copyFileSync(chat.file, `${chat.home}/backup`)
  const { seen, shows } = await follower(second)
  await chat.host.rewind(chat.id, items[1].id)
  await shows('user: one')
  await chat.restart()
  writeFileSync(chat.file, readFileSync(`${chat.home}/backup`))
  await shows('user: one', 'text: a')
  rmSync(chat.file)
  await expect.poll(() => seen.types.at(-1)).toBe('deleted')
})

test('a send waits for a reader that is recovering the chat, and is not refused', async () => {
  const { chat, second, begin, crash } = await twoHosts()
  await begin('go')
  await crash()
  const reader = await openLog(chat.file, { structural: () => true })
  const sent = chat.send('next')
  await second.read()
  await reader.close()
  await expect(sent).resolves.toBeUndefined()
})
