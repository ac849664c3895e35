import { setImmediate as nextTick } from 'node:timers/promises'
import { foldSnapshot } from '@inkfirst/core'
import { fillDiskAt, holdSyncs, outline, storeAt, writesLanded } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { call, delta, puppetChat, result } from './setup.ts'

async function follower(chat, after?: string) {
  const updates = (await chat.host.follow(chat.id, { after }))[Symbol.asyncIterator]()
  onTestFinished(() => void updates.return())
  return async () => (await updates.next()).value
}

test('a follower gets a snapshot and then entries, as plain values', async () => {
  const { chat, exchange } = await puppetChat()
  const next = await follower(chat)
  const { snapshot } = await next()
  const read = await exchange('one', 'a')
  const update = await next()
  expect(foldSnapshot(structuredClone(snapshot), structuredClone(update))).toEqual(read)
})

test('what waits for an fsync is in no update, live or caught up', async () => {
  const { chat, agent, begin } = await puppetChat()
  const { cursor } = await chat.read()
  await begin('go', delta('shown'))
  await chat.read()
  const fsyncs = holdSyncs()
  agent.session.emit(call('held'), delta(' held'))
  const next = await follower(chat, cursor)
  const first = await next()
  const { snapshot } = await (await follower(chat))()
  fsyncs.release()
  expect(first.entries.at(-1).text).toBe('shown')
  expect(outline(snapshot)).toEqual(['user: go', 'text: shown (open)'])
  expect((await next()).entries.map(({ type }) => type)).toEqual(['assistant', 'delta'])
})

test('a follower that stops reading costs no backlog, and then gets every entry once', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go')
  const next = await follower(chat, (await chat.read()).cursor)
  const first = next()
  const words = Array.from({ length: 4000 }, (_, n) => `${n} `.padEnd(1000))
  for (const [n, word] of words.entries()) {
    agent.session.emit(delta(word))
    if (n % 20 === 0) await writesLanded()
  }
  const batches = [(await first).entries]
  while (batches.flat().length < words.length) batches.push((await next()).entries)
  expect(batches.flat().map(({ text }) => text)).toEqual(words)
  expect(Math.max(...batches.map(({ length }) => length))).toBeLessThan(1100)
})

test.each(['nonsense', 'beyond a power cut', 'before a rewind'])(
  'a cursor that is %s gets a fresh snapshot',
  async (how) => {
    const { chat, exchange, crash } = await puppetChat()
    await exchange('one', 'a')
    const { cursor, items } = await exchange('two', 'b')
    if (how === 'beyond a power cut') await crash((text) => text.replace(/(.*\n){2}$/, ''))
    if (how === 'before a rewind') await chat.host.rewind(chat.id, items[2].id)
    const next = await follower(chat, how === 'nonsense' ? 'nonsense' : cursor)
    expect(await next()).toEqual({ type: 'snapshot', snapshot: await chat.read() })
  },
)

test('a follower is told of a failure, the recovery, a clear and a delete', async () => {
  const { chat, agent, begin, exchange } = await puppetChat()
  await begin('go')
  await chat.read()
  const next = await follower(chat)
  await next()
  const makeRoom = fillDiskAt(/lost/)
  agent.session.emit(delta('lost'))
  expect((await next()).snapshot.status).toBe('failed')
  makeRoom()
  await exchange('again', 'ok')
  expect((await next()).snapshot.status).toBe('idle')
  await chat.host.clear(chat.id)
  expect((await next()).snapshot.items).toEqual([])
  await chat.host.remove(chat.id)
  expect([await next(), await next()]).toEqual([{ type: 'deleted' }, undefined])
})

test('only the latest hint is given, and none is journalled', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go')
  const { cursor } = await chat.read()
  const next = await follower(chat)
  await next()
  for (const text of ['Retrying 1', 'Retrying 2']) agent.session.context.sink.hint({ text })
  expect(await next()).toEqual({ type: 'hint', hint: { text: 'Retrying 2' } })
  expect((await chat.read()).cursor).toBe(cursor)
})

test('a follower outlasts an idle close, and ends with the host', async () => {
  const { chat, agent, exchange } = await puppetChat({ idleMs: 20 })
  await exchange('one', 'a')
  const next = await follower(chat)
  await next()
  await chat.until(() => agent.session.isKilled)
  await chat.host.update(chat.id, { title: 'Later' })
  expect((await next()).entries).toMatchObject([{ title: 'Later' }])
  const last = next()
  await chat.host.close()
  expect(await last).toBeUndefined()
})

test('a follower of a closed chat misses nothing that another process wrote meanwhile', async () => {
  const { chat, agent, exchange } = await puppetChat({ idleMs: 20 })
  await exchange('one', 'a')
  const next = await follower(chat)
  let { snapshot } = await next()
  await chat.until(() => agent.session.isKilled)
  const crashInTurn = async () => {
    const log = await storeAt(chat.home).open(chat.id, { structural: () => true })
    log.append({ type: 'delta', item: log.append({ type: 'turn_start' }).seq + 1, text: 'elsewhere' })
    return log.close().then(() => true)
  }
  await chat.until(crashInTurn)
  const { items, cursor } = await chat.read()
  while (snapshot.cursor !== cursor) snapshot = foldSnapshot(snapshot, await next())
  expect(snapshot.items).toEqual(items)
})

test('long tool output is stored whole, and sent as a preview with the rest on request', async () => {
  const { chat, agent, begin } = await puppetChat()
  const output = '😀x'.repeat(100_000)
  await begin('go', call('cat'), { type: 'delta', kind: 'output', key: 'cat', text: output })
  await chat.read()
  const next = await follower(chat)
  const { snapshot } = await next()
  agent.session.emit({ type: 'delta', kind: 'output', key: 'cat', text: 'end' })
  const growing = foldSnapshot(snapshot, await next())
  expect(growing.items[1]).toMatchObject({ text: snapshot.items[1].text, fullLength: output.length + 3 })
  agent.session.emit(result('cat', `${output}end`))
  const [live, caughtUp] = [await next(), await (await follower(chat, growing.cursor))()]
  for (const update of [snapshot, live, caughtUp]) expect(JSON.stringify(update).length).toBeLessThan(40_000)
  const [, item] = (await chat.read()).items
  expect(foldSnapshot(growing, live).items[1]).toEqual(item)
  expect(output.startsWith(item.text) && item.text.isWellFormed()).toBe(true)
  expect((await chat.host.item(chat.id, item.id)).text).toBe(`${output}end`)
})

test('deltas that are gathered into one update reach each follower once, in order with hints', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go')
  await chat.read()
  const early = await follower(chat)
  await early()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 100)
  onTestFinished(() => void vi.useRealTimers())
  const texts = async (next) => (await next()).entries.map(({ text }) => text)

  agent.session.emit(delta('a'))
  expect(await texts(early)).toEqual(['a'])
  agent.session.emit(delta('b'), delta('c'))
  await writesLanded()
  const late = await follower(chat)
  expect((await late()).snapshot.items.at(-1).text).toBe('abc')
  expect(await texts(early)).toEqual(['b', 'c'])

  const gathered = texts(late)
  agent.session.emit(delta('d'))
  await writesLanded()
  await nextTick()
  agent.session.emit(delta('e'))
  await writesLanded()
  vi.advanceTimersByTime(2)
  expect(await gathered).toEqual(['d', 'e'])

  agent.session.emit(delta('f'))
  await writesLanded()
  agent.session.context.sink.hint({ text: 'Retrying' })
  expect(await texts(late)).toEqual(['f'])
  expect(await late()).toEqual({ type: 'hint', hint: { text: 'Retrying' } })
})
