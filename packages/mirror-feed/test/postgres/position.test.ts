import { scratch, SharedMemoryMirror, storeAt } from '@inkfirst/lab'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createFeed } from '../../src/index.ts'
import { notes, rows, without } from '../world.ts'

async function world() {
  const home = scratch()
  const [store, mirror] = [storeAt(home), new SharedMemoryMirror()]
  for (const id of ['same', 'grown', 'deleted']) await store.create(id, notes(id))
  const start = (options = {}) => {
    const own = without(storeAt(home), 'watch')
    const [list, read] = [vi.spyOn(own, 'list'), vi.spyOn(own, 'read')]
    const feed = createFeed({ store: own, mirrors: { mirror }, rows, onError() {}, ...options })
    onTestFinished(() => feed.close())
    return { feed, list, wasRead: () => read.mock.calls.flat() }
  }
  const once = async (options?) => {
    const { feed } = start(options)
    await feed.caughtUp()
    await feed.close()
  }
  const held = () => Object.fromEntries([...mirror.chats.keys()].map((id) => [id, mirror.texts(id).join()]))
  await once()
  return { store, mirror, start, once, held }
}

test('a start and a scan read only the chats that have changed, whichever host feeds', async () => {
  const { store, mirror, start, held } = await world()
  const log = await store.open('grown', { structural: () => true })
  log.appendAll(notes('more'))
  await log.close()
  await store.remove('deleted')
  const cursors = vi.spyOn(mirror, 'cursors')
  const hosts = [start(), start()]
  const caughtUp = () => Promise.all(hosts.map(({ feed }) => feed.caughtUp()))
  await caughtUp()
  await store.create('added', notes('new'))
  for (const { feed } of hosts) feed.scan()
  await caughtUp()
  expect(held()).toEqual({ same: 'same', grown: 'grown,more', added: 'new' })
  for (const { list, wasRead } of hosts) expect([list.mock.calls, wasRead().includes('same')]).toEqual([[], false])
  expect(cursors).not.toHaveBeenCalled()

  const late = start()
  await late.feed.caughtUp()
  expect(late.wasRead()).toEqual([])
})

test('the position never passes a chat that failed', async () => {
  const { store, mirror, start, once, held } = await world()
  mirror.before = (chat) => chat === 'poison' && Promise.reject(new Error('no'))
  await store.create('poison', notes('x'))
  const { feed } = start()
  for (const id of ['a', 'b']) {
    await store.create(id, notes(id))
    feed.scan()
    await expect.poll(() => held()[id]).toBe(id)
  }
  await feed.close()
  mirror.before = () => {}
  await once()
  expect(held().poison).toBe('x')
})

test.each([
  ['another version of the rows', () => ({ version: 2, rows: () => ({}) })],
  ['another store', () => ({ store: jsonlStore(scratch()) })],
])('a mirror that was partly fed from %s is compared whole again', async (_, options) => {
  const { mirror, start, once, held } = await world()
  const [before, writes] = [held(), mirror.writes.length]
  mirror.before = () => mirror.writes.length > writes + 1 && Promise.reject(new Error('no'))
  const { feed } = start(options())
  await expect.poll(() => feed.lag().mirror.error).toBeDefined()
  await feed.close()
  expect(held()).not.toEqual(before)
  mirror.before = () => {}
  await once()
  expect(held()).toEqual(before)
})
