import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { foldSnapshot } from '@inkfirst/core'
import { deferred } from '@inkfirst/core/internal'
import { createHost } from '@inkfirst/host'
import { jsonlStore, StoreError } from '@inkfirst/jsonl-store'
import { outline, watchFsyncs } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { delta, puppetChat, spoil } from './setup.ts'

/** Another host on a chat's folder, with some of its store's methods replaced. */
function hostWith({ chat, agent }, replace = (_store) => ({}), options = {}) {
  const store = jsonlStore(join(chat.home, 'chats'))
  const host = createHost({ store: { ...store, ...replace(store) }, agents: { agent }, ...options })
  onTestFinished(() => host.close())
  return host
}

test('a follower who was catching up on a failed chat as it reopened misses no line', async () => {
  const { chat } = await puppetChat()
  const fsyncs = watchFsyncs()
  fsyncs.failNext()
  await expect(chat.send('doubtful')).rejects.toMatchObject({ code: 'sync_failed' })
  fsyncs.hold()
  const sent = chat.send('again')
  await chat.until(() => fsyncs.held)
  await fsyncs.finishOne()
  await chat.until(() => chat.types().includes('turn_end'))

  const updates = (await chat.host.follow(chat.id))[Symbol.asyncIterator]()
  let { snapshot } = (await updates.next()).value
  const next = updates.next()
  fsyncs.release()
  await sent
  const update = (await next).value
  snapshot = update.type === 'snapshot' ? update.snapshot : foldSnapshot(snapshot, update)
  expect(outline(snapshot)).toContain('user: doubtful')
})

test('a follower gets a snapshot if a power cut took a delta that it saw, and left its cursor', async () => {
  const { chat, begin, crash } = await puppetChat()
  await begin('go', delta('one '), delta('two '), delta('three'))
  const { cursor } = await chat.read()
  await crash(spoil(/"two "/))
  const updates = (await chat.host.follow(chat.id, { after: cursor }))[Symbol.asyncIterator]()
  expect((await updates.next()).value).toEqual({ type: 'snapshot', snapshot: await chat.read() })
})

test('an export of a chat that is not open shows it only once it is on disk', async () => {
  const { chat, exchange } = await puppetChat()
  await exchange('one', 'a')
  await chat.restart()
  const fsyncs = watchFsyncs()
  await chat.host.export(chat.id)
  expect(fsyncs.count).toBe(1)
})

test('a chat that cannot be opened is synced before it is shown, and vouches for no line to the mirrors', async () => {
  const setup = await puppetChat()
  await setup.begin('go')
  await setup.crash()
  const changed = vi.fn(async () => {})
  const open = () => Promise.reject(new StoreError('open_failed', 'EMFILE'))
  const fsyncs = watchFsyncs()
  await hostWith(setup, () => ({ open }), { feed: { changed } }).read(setup.chat.id)
  expect([fsyncs.count, changed.mock.calls]).toEqual([2, [[setup.chat.id, undefined]]])
})

test('a delete that is tried again finishes on disk before it says that the chat is gone', async () => {
  const setup = await puppetChat()
  await setup.chat.host.close()
  rmSync(setup.chat.file)
  const remove = vi.fn(async () => {})
  await expect(hostWith(setup, () => ({ remove })).remove(setup.chat.id)).rejects.toMatchObject({ code: 'not_found' })
  expect(remove).toHaveBeenCalledOnce()
})

test('a delete waits for an idle close that has begun', async () => {
  const { chat, agent, exchange } = await puppetChat({ idleMs: 20 })
  await exchange('one', 'a')
  const slow = deferred()
  agent.session.onInterrupt = () => slow.promise
  await chat.until(() => agent.session.interrupts)
  const removed = chat.host.remove(chat.id)
  slow.resolve()
  await removed
  expect(existsSync(chat.file)).toBe(false)
})

test('a chat is not closed as idle while a send waits for it to open', async () => {
  const setup = await puppetChat()
  const { chat, agent, begin, crash } = setup
  await begin('go')
  await crash()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const fsyncs = watchFsyncs()
  fsyncs.hold()
  const sent = chat.send('next')
  await chat.until(() => fsyncs.held)
  await fsyncs.finishOne()
  await chat.until(() => fsyncs.held)
  vi.advanceTimersByTime(300_000)
  fsyncs.release()
  await sent
  expect(agent.sent).toEqual(['go', 'next'])
})

test('a message is in the file in the tick of its send', async () => {
  const { chat } = await puppetChat()
  const sending = chat.send('hello')
  expect(chat.types().at(-1)).toBe('user')
  await sending
})
