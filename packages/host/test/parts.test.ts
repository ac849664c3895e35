import { foldSnapshot, generatorAgent, joinContinued, withoutSecrets } from '@inkfirst/core'
import { markdownFormat } from '@inkfirst/host/formats'
import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'

const END = { type: 'turn_end', outcome: 'done' }
const part = (part) => ({ type: 'part', part })
const data = (data, key = 'k') => part({ type: 'data', name: 'doc', key, data })
const shown = ({ items }) => items.map(({ part, text }) => part?.data ?? part?.type ?? text)

async function start() {
  const agent = new Puppet()
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  agent.session.accept()
  return { chat, agent, emit: (...events) => agent.session.emit(...events) }
}

async function turnOf(reply, wrap = (agent) => agent) {
  const chat = await TestChat.create(scratch(), { agents: { agent: wrap(generatorAgent('A', reply)) } })
  return { chat, snapshot: await chat.turn('go') }
}

test('a part is replaced in its place for a follower and on any page, and only within its turn', async () => {
  const { chat, agent, emit } = await start()
  emit(data(1), { type: 'text', text: 'a' })
  const updates = (await chat.host.follow(chat.id))[Symbol.asyncIterator]()
  let { snapshot } = (await updates.next()).value
  emit(data('other', 'j'), data(2), { type: 'text', text: 'b' }, END)
  while (snapshot.status !== 'idle') snapshot = foldSnapshot(snapshot, (await updates.next()).value)
  await updates.return()
  expect(shown(snapshot)).toEqual(['go', 2, 'a', 'other', 'b'])
  expect(snapshot.items).toEqual((await chat.read()).items)

  await chat.send('again')
  agent.session.accept()
  emit(data(3), END)
  await chat.restart()
  const { items } = await chat.read()
  expect(shown({ items })).toEqual(['go', 2, 'a', 'other', 'b', 'again', 3])
  expect(shown(await chat.host.read(chat.id, { before: items[2].id, limit: 1 }))).toEqual([2])
  const fork = await chat.host.fork(chat.id, { before: items[5].id })
  await chat.host.rewind(chat.id, items[5].id)
  for (const id of [chat.id, fork.id]) expect(shown(await chat.host.read(id))).toEqual(['go', 2, 'a', 'other', 'b'])
})

test.each([
  [undefined, ['go', 'tool_input'], ['go', 'found']],
  [true, ['go', 'step', 'tool_input'], ['go', 'step', 'tool_input', 'found', 'so far']],
])('with layout %s, a follower and a page have the same items', async (layout, during, after) => {
  const { chat, emit } = await start()
  const updates = (await chat.host.follow(chat.id, { page: { layout } }))[Symbol.asyncIterator]()
  let { snapshot } = (await updates.next()).value
  emit(part({ type: 'step' }), part({ type: 'tool_input', key: 'c', name: 'get' }))
  while (!shown(snapshot).includes('tool_input')) snapshot = foldSnapshot(snapshot, (await updates.next()).value)
  expect(shown(snapshot)).toEqual(during)
  emit(
    { type: 'tool_call', key: 'c', name: 'get', input: {} },
    part({ type: 'tool_progress', key: 'c', data: 'so far' }),
  )
  emit({ type: 'tool_result', key: 'c', content: [{ type: 'text', text: 'found' }] }, END)
  while (snapshot.status !== 'idle') snapshot = foldSnapshot(snapshot, (await updates.next()).value)
  await updates.return()
  expect(shown(snapshot)).toEqual(after)
  expect((await chat.host.read(chat.id, { layout })).items).toEqual(snapshot.items)
  expect(shown(await chat.host.read(chat.id, { layout, limit: 1 }))).toEqual(after.slice(-1))
})

test('a large value is in no state or checkpoint, and a page leaves it to be asked for', async () => {
  const { chat, emit } = await start()
  const large = 'x'.repeat(300_000)
  emit(data(large), { type: 'tool_call', key: 'c', name: 'get', input: {} })
  emit({ type: 'tool_result', key: 'c', content: [], output: { large } })
  const snapshot = await chat.read()
  expect(chat.types()).toContain('segment_sealed')
  expect(JSON.stringify(snapshot).length).toBeLessThan(5000)
  await chat.restart()
  const [, doc, call] = (await chat.read()).items
  expect([doc, call]).toMatchObject([{ shortened: true, status: 'done' }, { shortened: true }])
  expect((await chat.host.item(chat.id, doc.id)).part.data).toBe(large)
  expect((await chat.host.item(chat.id, call.id)).output).toEqual({ large })
})

test('a Stop keeps the input that a call had so far, and the model is told nothing of any part', async () => {
  const { chat, emit } = await start()
  emit(data('for the app'), part({ type: 'tool_input', key: 'c', name: 'write' }))
  emit({ type: 'delta', kind: 'input', key: 'c', text: '{"pa' })
  await chat.stop()
  await chat.host.settled(chat.id)
  expect((await chat.host.read(chat.id, { layout: true })).items[2]).toMatchObject({ text: '{"pa', status: 'stopped' })
  expect(await (await chat.host.export(chat.id)).history()).toMatchObject([{ content: [{ text: 'go' }] }])
})

test('a reply that another host continues goes on updating its parts, and writes a cut call again', async () => {
  const agent = generatorAgent(
    'A',
    async function* ({ continuation, signal }) {
      yield part({ type: 'step' })
      yield data(continuation ? 'done' : 'begun')
      yield continuation ? 'lo' : 'Hel'
      if (continuation) return
      yield part({ type: 'tool_input', key: 'c', name: 'write' })
      await new Promise((resolve) => signal.addEventListener('abort', resolve))
    },
    { continues: 'handover' },
  )
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  await expect.poll(async () => shown(await chat.read())).toContain('tool_input')
  await chat.host.drain({ deadlineMs: 0 })
  await chat.restart()
  await chat.shows('text: lo')
  await chat.host.settled(chat.id)
  const { items } = await chat.host.read(chat.id, { layout: true })
  expect(shown({ items: joinContinued(items, false) })).toEqual(['go', 'step', 'done', 'Hello'])
})

test('transient data and updates leave a text in one piece, and an export has what there is to read', async () => {
  const { chat, snapshot } = await turnOf(async function* () {
    yield* [part({ type: 'step' }), data(1), 'Hel', { type: 'transient', name: 'tick', data: 'passing' }, data(2), 'lo']
    yield part({ type: 'source', id: 's', title: 'Example', url: 'https://example.com' })
  })
  expect(shown(snapshot)).toEqual(['go', 2, 'Hello', 'source'])
  let markdown = ''
  for await (const text of markdownFormat(await chat.host.export(chat.id))) markdown += text
  expect(markdown.split('## Agent\n')[1]).toBe(
    '\n```json\n{\n  "doc": 2\n}\n```\n\nHello\n\n> Source: Example https://example.com\n',
  )
})

test('a secret is masked in parts, details, outputs and streamed input, under any name', async () => {
  const id = 'sk-live-0123456789abcdefghij'
  const { chat } = await turnOf(
    async function* () {
      yield* [data({ id }), { type: 'transient', name: 't', data: { userId: id } }]
      yield { type: 'delta', key: 't', text: 'a', details: { id } }
      yield part({ type: 'tool_input', key: 'c', name: 'get', details: { id } })
      for (const text of [id.slice(0, 9), id.slice(9), '"}']) yield { type: 'delta', kind: 'input', key: 'c', text }
      yield { type: 'tool_call', key: 'c', name: 'get', input: {} }
      yield part({ type: 'tool_progress', key: 'c', data: { key: id } })
      yield { type: 'tool_result', key: 'c', content: [], output: { id } }
    },
    (agent) => withoutSecrets(agent, () => ({ API_KEY: id })),
  )
  expect(chat.text()).not.toContain(id.slice(9))
  expect(chat.text().match(/\[secret: API_KEY\]/g)).toHaveLength(8)
})

test('a retraction with no key takes back the step, apart from its metadata, and frees its keys', async () => {
  const { chat, emit } = await start()
  const step = part({ type: 'step' })
  emit(step, data('earlier', 'j'), { type: 'text', text: 'kept' }, step)
  emit({ type: 'text', key: 'a', text: 'done' }, { type: 'delta', key: 'b', text: 'open' }, data('wrong'))
  emit({ type: 'tool_call', key: 'c', name: 'find', input: {} }, part({ type: 'source', id: 's' }))
  emit(part({ type: 'metadata', data: 'about' }), data('updated', 'j'), { type: 'retraction' })
  emit({ type: 'text', key: 'b', text: 'right' }, data('again'), END)
  await chat.restart()
  expect(shown(await chat.read())).toEqual(['go', 'updated', 'kept', 'about', 'right', 'again'])
})

test('an opaque part is only for a reader that asks for the layout', async () => {
  const { chat, emit } = await start()
  emit(part({ type: 'opaque', format: 'acme', data: 'theirs' }), END)
  expect(shown(await chat.status('idle'))).toEqual(['go'])
  expect(shown(await chat.host.read(chat.id, { layout: true }))).toEqual(['go', 'theirs'])
})
