import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { watchFsyncs } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { hostWorld, notes, rows, world } from './world.ts'

// What only happens to journals that are files.

test('journals that were added, grew, were cut, replaced or deleted meanwhile are found, and mended at the start', async () => {
  const { store, mirror, once, append, drift, file } = world()
  for (const id of ['same', 'grown', 'cut', 'replaced', 'deleted', 'spoiled']) await store.create(id, notes('a', 'b'))
  await once()
  await store.create('added', notes('c'))
  await append('grown', 'c')
  writeFileSync(file('cut'), readFileSync(file('cut'), 'utf8').replace(/.*\n$/, ''))
  copyFileSync(file('added'), file('replaced'))
  rmSync(file('deleted'))
  writeFileSync(file('spoiled'), 'not a journal\n')
  expect(await drift()).toEqual({
    added: 'missing',
    grown: 'behind',
    cut: 'stale',
    replaced: 'stale',
    deleted: 'deleted',
    spoiled: 'deleted',
  })
  await once()
  const held = Object.fromEntries([...mirror.chats.keys()].map((id) => [id, mirror.texts(id).join('')]))
  expect(held).toEqual({ same: 'ab', grown: 'abc', cut: 'a', replaced: 'c', added: 'c' })
  expect(await drift()).toEqual({})
  mirror.chats.get('same').items.delete(2)
  expect(await drift()).toEqual({ same: 'different' })
})

test('a copy that went another way is replayed, though it ends in the very same line', async () => {
  const { store, mirror, once, drift, file } = world()
  await store.create('a', [])
  const older = readFileSync(file('a'))
  const goOn = async (text) => {
    writeFileSync(file('a'), older)
    const log = await store.open('a', { structural: () => true })
    log.appendAll([{ type: 'note', text, uuid: text }, { type: 'end' }])
    await log.close()
    return log.head
  }
  const head = await goOn('pear')
  await once()
  expect([await goOn('plum'), await drift()]).toEqual([head, { a: 'stale' }])
  await once()
  expect(mirror.texts('a')).toEqual(['plum'])
})

test('a mirror can read the current items of a chat that passes a filter', async () => {
  const { store, mirror, start, file } = world()
  const attach = vi.fn()
  await store.create('a', [...notes('x', 'y', 'z'), { type: 'drop', from: 4 }])
  const feed = start({
    mirrors: { mirror: Object.assign(mirror, { attach }) },
    rows: (entry) => rows(entry) ?? { dropFrom: entry.from, chat: { metadata: { owner: 1 } } },
  })
  const [{ read, has }] = attach.mock.lastCall
  expect(await read('a', { metadata: { owner: 1 } }, [3, 4])).toEqual([{ id: 3, kind: 'text', text: 'y' }])
  for (const filter of [{ metadata: { owner: '1' } }, { project: '/p' }])
    expect(await read('a', filter, [3])).toBeUndefined()
  await feed.caughtUp()
  const { cursor } = mirror.chats.get('a')
  expect(await has('a', cursor)).toBe(true)
  writeFileSync(file('a'), readFileSync(file('a'), 'utf8').replace(/.*\n$/, ''))
  expect([await has('a', cursor), await has('absent', cursor)]).toEqual([false, false])
  expect(await read('absent', {}, [3])).toBeUndefined()
})

test('a mirror is not given what waits for its fsync', async () => {
  const { agent, eager, feed, chat } = await hostWorld()
  await chat.send('question')
  await chat.until(() => agent.sent.length)
  const fsyncs = watchFsyncs()
  fsyncs.hold()
  agent.session.emit({ type: 'text', text: 'unsynced' })
  await feed.caughtUp()
  const held = eager.texts(chat.id)
  fsyncs.release()
  expect(held).toEqual(['question'])
  await expect.poll(() => eager.texts(chat.id)).toEqual(['question', 'unsynced'])
})
