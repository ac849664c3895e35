import { InkfirstTransport } from '@inkfirst/adapter-ai-sdk/transport'
import { generatorAgent } from '@inkfirst/core'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { App, END, expectLines, lines, puppetTurn } from './setup.ts'

const echo = generatorAgent('Echo', async function* ({ history }) {
  const { text } = history.at(-1).content.at(-1)
  yield* [
    { type: 'text', text: `to ${text}` },
    { type: 'part', part: { type: 'data', name: 'n', data: 1 } },
  ]
})
const turn = (text) => [`user: ${text}`, `assistant: to ${text}|[data-n]`]
const turns = (from, to) => Array.from({ length: to - from }, (_, index) => turn(from + index)).flat()
const marks = ({ messages }) => messages.flatMap(({ metadata }, index) => (metadata?.older ? index : []))

async function chatOf(count) {
  const app = new App(echo)
  await app.journal.host.create({ id: 'chat', agent: 'agent', metadata: { owner: 'u1' } })
  for (let index = 0; index < count; index++) await app.journal.turn(String(index))
  return app
}

test('a chat opens at its newest messages, and loads the older ones once each', async () => {
  const app = await chatOf(60)
  const chat = await app.loaded()
  expect([lines(chat), marks(chat)]).toEqual([turns(35, 60), [0]])
  await Promise.all([chat.loadOlder(), chat.loadOlder()])
  expect([lines(chat), marks(chat)]).toEqual([turns(10, 60), [0]])
  await chat.loadOlder()
  await chat.loadOlder()
  expect([lines(chat), marks(chat)]).toEqual([turns(0, 60), []])
  expect(lines(await app.loaded({ pageSize: Infinity }))).toEqual(turns(0, 60))
  expect(lines(await new InkfirstTransport(app.options()).load('chat'))).toEqual(turns(0, 60))
})

test('a reply loads only its own turn, and the earlier messages stay the same objects', async () => {
  const app = await chatOf(40)
  const chat = await app.loaded({ pageSize: 100 })
  const before = chat.messages
  const meter = app.meter()
  await chat.sendMessage({ text: '40' })
  await expect.poll(() => chat.messages.at(-2).metadata).toEqual({ delivery: 'accepted' })
  expect(lines(chat)).toEqual(turns(0, 41))
  expect(before.filter((message, index) => chat.messages[index] !== message)).toEqual([])
  expect(meter.bytes).toBeLessThan(2000)
})

test('older messages can be loaded while a reply streams, and an edit of the first one loaded keeps the way back', async () => {
  const { app, puppet, emit, done } = await puppetTurn()
  emit({ type: 'text', text: 'one' }, END)
  await done
  await app.journal.send('next')
  emit({ type: 'delta', text: 'tw' })
  const chat = app.tab({ pageSize: 1 })
  const resumed = chat.resumeStream()
  await expectLines(chat, 'user: next', 'assistant: tw')
  await chat.loadOlder()
  emit({ type: 'delta', text: 'o' }, END)
  await resumed
  await expectLines(chat, 'user: go', 'assistant: one', 'user: next', 'assistant: two')

  const editor = await app.loaded({ pageSize: 1 })
  const [{ id: messageId, metadata }] = editor.messages
  const edited = editor.sendMessage({ text: 'other', messageId, metadata })
  await expect.poll(() => puppet.sent.at(-1)).toBe('other')
  puppet.session.reply('three')
  await edited
  for (const tab of [editor, chat]) {
    await expect.poll(() => tab.messages.at(-2).metadata.delivery).toBe('accepted')
    await tab.loadOlder()
    await expectLines(tab, 'user: go', 'assistant: one', 'user: other', 'assistant: three')
    expect(marks(tab)).toEqual([])
  }
})

test('a turn that another tab begins shows live, also in a chat that did not exist yet', async () => {
  const { app, puppet, emit } = await puppetTurn({ id: 'first' })
  const watcher = await app.loaded()
  const sender = app.tab()
  for (const [index, text] of ['a', 'b'].entries()) {
    const done = sender.sendMessage({ text })
    await expect.poll(() => puppet.sent.at(-1)).toBe(text)
    emit({ type: 'delta', text: 'ha' })
    await expect
      .poll(() => [watcher.status, ...lines(watcher).slice(index * 2)])
      .toEqual(['streaming', `user: ${text}`, 'assistant: ha'])
    emit({ type: 'delta', text: 'lf' }, END)
    await done
    await expect.poll(() => [watcher.status, lines(watcher).at(-1)]).toEqual(['ready', 'assistant: half'])
  }
  await app.journal.host.remove('chat')
  await expectLines(watcher)
})

test('a tab goes on listening through a restart, and holds no connection while it is hidden or disconnected', async () => {
  const document = Object.assign(new EventTarget(), { visibilityState: 'visible' })
  vi.stubGlobal('document', document)
  onTestFinished(vi.unstubAllGlobals)
  const show = (visibilityState) =>
    Object.assign(document, { visibilityState }).dispatchEvent(new Event('visibilitychange'))
  const app = await chatOf(1)
  const waits = []
  app.network = (request) => {
    if (request.url.includes('seq=')) waits.push(request)
    return app.route(request)
  }
  const open = () => waits.filter(({ signal }) => !signal.aborted).length
  const chat = await app.loaded()
  await expect.poll(open).toBe(1)
  show('hidden')
  expect(open()).toBe(0)
  await app.journal.turn('1')
  expect(lines(chat)).toEqual(turns(0, 1))
  show('visible')
  await expectLines(chat, ...turns(0, 2))

  await app.journal.restart()
  await app.journal.turn('2')
  await expectLines(chat, ...turns(0, 3))
  chat.disconnect()
  expect(waits.at(-1).signal.aborted).toBe(true)
})

test('whatever others do to a chat, a tab comes to show the end of what a whole load gives', async () => {
  const app = new App(echo)
  const transport = new InkfirstTransport(app.options())
  const { host } = app.journal
  const step = fc.tuple(
    fc.constantFrom('turn', 'turn', 'turn', 'own', 'rewind', 'regenerate', 'clear', 'older', 'away'),
    fc.nat(),
  )
  let count = 0
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 14, size: 'max' }),
    fc.integer({ min: 1, max: 6 }),
    async (steps, pageSize) => {
      const { id } = await host.create({ agent: 'agent', metadata: { owner: 'u1' } })
      const chat = await app.loaded({ id, pageSize })
      for (const [name, pick] of steps) {
        const { items } = await host.settled(id)
        if (name === 'turn') await host.send(id, { id: `m${++count}`, text: String(count) })
        if (name === 'own') await chat.sendMessage({ text: String(++count) })
        if (name === 'rewind' && items.length) await host.rewind(id, items[pick % items.length].id)
        if (name === 'regenerate' && chat.messages.some(({ role }) => role === 'user')) await chat.regenerate()
        if (name === 'clear') await host.clear(id)
        if (name === 'older') await chat.loadOlder()
        if (name === 'away') chat.disconnect()
      }
      await host.settled(id)
      await chat.resumeStream()
      const { messages } = await transport.load(id)
      const shown = async () => {
        await chat.loadOlder()
        return chat.messages
      }
      await expect.poll(shown, { timeout: 5000 }).toEqual(messages)
      chat.disconnect()
    },
  )
  await fc.assert(property, { seed: 20270102, numRuns: Number(process.env.PAGING_RUNS ?? 25), endOnFailure: true })
})
