import { join } from 'node:path'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { scratch } from '@inkfirst/lab'
import { createFeed } from '@inkfirst/mirror-feed'
import { expect, onTestFinished, test, vi } from 'vitest'
import { bytesIn } from './files.ts'
import { sqliteMirror } from '../src/index.ts'

const numbered = (count, stem = 'w') => Array.from({ length: count }, (_, n) => `${stem}${n}x`).join(' ')

function world() {
  const home = scratch()
  const mirror = sqliteMirror(join(home, 'mirror.sqlite'))
  onTestFinished(() => mirror.close())
  const put = (chat, item) =>
    mirror.apply(chat, { chat: { metadata: { chat } }, items: [{ id: 2, kind: 'text', ...item }], cursor: '1' })
  const found = async (text, filter = {}) => (await mirror.search({ text, ...filter })).map(({ chat }) => chat)
  return { home, mirror, put, found }
}

/** With a clock that jumps, each turn takes one piece, however fast the machine is. */
function fed() {
  const { home, mirror, found } = world()
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 20))
  onTestFinished(() => clock.mockRestore())
  const store = jsonlStore(join(home, 'chats'))
  const rows = ({ seq, text }) => ({ items: [{ id: seq, kind: 'text', text }] })
  const feed = createFeed({ store, mirrors: { mirror }, rows })
  onTestFinished(() => feed.close())
  const say = (chat, text) => store.create(chat, [{ type: 'note', text }]).then(() => feed.changed(chat))
  return { home, mirror, store, feed, say, found }
}

test.each([
  ['a character that folds to eighteen', '\ufdfa'.repeat(2 ** 21)],
  ['one endless word', 'a'.repeat(2 ** 21)],
  ['an endless identifier', 'aB'.repeat(2 ** 20)],
  ['marks in the wrong order', '\u0301\u0323'.repeat(2 ** 20)],
  ['emoji', '😀'.repeat(2 ** 20)],
])('words around %s are found, also together, and it can be the query', async (_, filler) => {
  const { mirror, put, found } = world()
  await put('long', { text: `first ${filler} middle ${filler} last` })
  for (const query of ['first', 'middle', 'last', 'last first']) expect(await found(query)).toEqual(['long'])
  expect(await found('first absent')).toEqual([])
  expect(await mirror.search({ text: 'middle' })).toMatchObject([{ snippet: expect.stringContaining(' middle ') }])
  for (const { snippet } of await mirror.search({ text: filler.slice(0, 10_000) }))
    expect(snippet.isWellFormed() && snippet.length < 200).toBe(true)
})

test('a query that folds to one huge word finds it', async () => {
  const { put, found } = world()
  await put('a', { text: '\u2177'.repeat(10_000) })
  expect(await found('\u2177'.repeat(10_000))).toEqual(['a'])
})

test('every phrase of a long text is found, wherever the text was cut, and filters apply', async () => {
  const { put, found } = world()
  await put('long', { text: numbered(12_000) })
  for (let n = 0; n < 11_990; n += 7) {
    const phrase = Array.from({ length: 9 }, (_, more) => `w${n + more}x`).join(' ')
    expect(await found(`"${phrase}"`), phrase).toEqual(['long'])
  }
  await put('short', { text: 'w7x' })
  expect(await found('w7x')).toEqual(['short', 'long'])
  expect(await found('w7x', { limit: 1, metadata: { chat: 'long' } })).toEqual(['long'])
  expect(await found('w7x', { metadata: { chat: 'short' } })).toEqual(['short'])
})

test('a tool with a long input is found by all of it', async () => {
  const { put, found } = world()
  await put('a', { kind: 'tool', name: 'write', input: { lines: numbered(20_000).split(' ') }, text: 'saved' })
  expect(await found('write w19999x saved')).toEqual(['a'])
})

test('another chat is written and found while a long message is still being indexed', async () => {
  const { feed, say, found } = fed()
  await say('long', `${numbered(200_000)} ending`)
  await expect.poll(() => found('w0x'), { interval: 1 }).toEqual(['long'])
  await say('other', 'apples')
  await expect.poll(() => found('apples'), { interval: 1 }).toEqual(['other'])
  expect(await found('ending')).toEqual([])
  await feed.caughtUp()
  expect(await found('ending')).toEqual(['long'])
})

test.each(['caughtUp', 'close'])('after %s, a deleted long message is in no file, and another stays', async (end) => {
  const { home, store, feed, say } = fed()
  await say('kept', numbered(12_000))
  await say('gone', numbered(12_000, 'zebracorn'))
  await feed.caughtUp()
  await store.remove('gone')
  await feed.changed('gone')
  await feed[end]()
  expect([bytesIn(home).includes('ebracorn'), bytesIn(home).includes('w11999x')]).toEqual([false, true])
})
