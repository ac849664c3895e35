import { holdSyncs, imageBlock, png, writesLanded } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { call, delta, done, puppetChat, result, said } from './setup.ts'

test('the reply to a send, and the agent, wait for the fsync', async () => {
  const { chat, agent } = await puppetChat()
  const fsyncs = holdSyncs()
  const replied = vi.fn()
  const sending = chat.send('hello').then(replied)
  await chat.until(() => fsyncs.held)
  expect(replied).not.toHaveBeenCalled()
  expect(agent.sessions).toEqual([])
  expect((await chat.host.list()).chats[0].title).toBe('Untitled chat')
  fsyncs.release()
  await sending
  expect(agent.sent).toEqual(['hello'])
})

test('a delivery lands after the event that proves it', async () => {
  const { chat, agent, exchange } = await puppetChat()
  await exchange('one', 'reply')
  await chat.send('two')
  agent.session.emit({ type: 'turn_end', outcome: 'error', text: 'refused', rejected: true })
  await writesLanded()
  const order = chat.lines().map(({ type, status }) => status ?? type)
  expect(order.slice(2)).toEqual([
    'user',
    'turn_start',
    'accepted',
    'delta',
    'assistant',
    'turn_end',
    'user',
    'turn_end',
    'rejected',
  ])
  expect(said(await agent.session.context.history())).toEqual(['user: one', 'assistant: reply'])
})

test('a settled chat never reads working again', async () => {
  const { chat, agent, exchange } = await puppetChat()
  const { items } = await exchange('one', 'reply')
  agent.session.emit(
    { type: 'accepted', send: items[0].send },
    delta('late'),
    { type: 'usage', inputTokens: 1, outputTokens: 2 },
    done,
  )
  expect(await chat.read()).toMatchObject({ status: 'idle', items })
})

test('the same id is one message and one run, across a restart, and with other content a conflict', async () => {
  const { chat, agent } = await puppetChat()
  await Promise.all([chat.send('once', 'a'), chat.send('once', 'a')])
  agent.session.reply('reply')
  await chat.restart()
  await chat.send('once', 'a')
  await expect(chat.send('other', 'a')).rejects.toMatchObject({ code: 'conflict' })
  expect(await chat.outline()).toEqual(['user: once', 'text: reply'])
  expect(agent.sent).toEqual(['once'])
})

test('a chat remembers its last 100 sends', async () => {
  const { chat, agent } = await puppetChat()
  for (let n = 0; n <= 100; n++) {
    await chat.send(`m${n}`, `id${n}`)
    agent.session.reply('ok')
  }
  await chat.restart()
  await chat.send('m1', 'id1')
  expect((await chat.read()).state.sends).toHaveLength(100)
  expect(agent.sent).toHaveLength(101)
})

test.each([
  ['no text', { id: 'a', text: ' \n' }, 'invalid_input', /empty/],
  ['no id', { text: 'hi' }, 'invalid_input', /id/],
  ['text and content', { id: 'a', text: 'hi', content: [] }, 'invalid_input', /not both/],
  ['a tool result', { id: 'a', content: [{ type: 'tool_result' }] }, 'invalid_input', /content\[0\]/],
  [
    'a broken image',
    { id: 'a', content: [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: '?' } }] },
    'invalid_input',
    /base64/,
  ],
  ['too much text', { id: 'a', text: 'x'.repeat(4 * 2 ** 20 + 1) }, 'too_large', /4 Mi/],
])('a message with %s is refused, and nothing is written', async (_, message, code, cause) => {
  const { chat } = await puppetChat()
  const before = chat.text()
  await expect(chat.host.send(chat.id, message)).rejects.toMatchObject({ code, message: expect.stringMatching(cause) })
  expect(chat.text()).toEqual(before)
})

test('a large image and metadata are kept in the journal alone', async () => {
  const { chat, agent } = await puppetChat()
  const image = imageBlock(png(5000, 3000))
  await chat.host.send(chat.id, {
    id: 'a',
    content: [{ type: 'text', text: 'see' }, image],
    metadata: { device: 'phone' },
  })
  agent.session.reply('seen')
  await chat.restart()
  const [item] = (await chat.read()).items
  expect(item).toMatchObject({ text: 'see', metadata: { device: 'phone' } })
  expect(item.attachments[0].source.data === image.source.data).toBe(true)
})

test('an item keeps the place of its first delta', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', delta('first ', 'a'), call('tool'), delta('second', 'b'), {
    type: 'text',
    key: 'b',
    text: 'second',
  })
  agent.session.emit(delta('part', 'a'), result('tool'), { type: 'text', key: 'a', text: 'first part' }, done)
  expect(await chat.outline()).toEqual(['user: go', 'text: first part', 'tool: tool', 'text: second'])
})

test('only signed thinking is in the message chain, and a subagent never is', async () => {
  const { chat, begin } = await puppetChat()
  await begin(
    'go',
    { type: 'thinking', text: 'bare' },
    { type: 'thinking', text: 'signed', signature: 's' },
    call('task'),
    { type: 'text', text: 'inner', parent: 'task' },
    result('task'),
    done,
  )
  const messages = chat.lines().filter(({ uuid }) => uuid)
  const chain = messages.filter(({ isSidechain }) => !isSidechain)
  expect(chain.map(({ parentUuid }) => parentUuid)).toEqual([null, ...chain.slice(0, -1).map(({ uuid }) => uuid)])
  expect(JSON.stringify(chain)).not.toMatch(/bare|inner/)
  expect(await chat.outline()).toEqual([
    'user: go',
    'thinking: bare',
    'thinking: signed',
    'tool: task',
    '> text: inner',
  ])
})

test('order is unchanged when the clock steps back', async () => {
  const { chat, exchange } = await puppetChat()
  await exchange('one', 'a')
  vi.setSystemTime(Date.now() - 600_000)
  await exchange('two', 'b').finally(() => vi.useRealTimers())
  await chat.restart()
  const { items } = await chat.read()
  expect(items[2].timestamp < items[0].timestamp).toBe(true)
  expect(await chat.outline()).toEqual(['user: one', 'text: a', 'user: two', 'text: b'])
})

test('an emoji split across deltas is whole, and half of one is never kept or titled', async () => {
  const { chat, begin } = await puppetChat()
  await begin(`${'x'.repeat(78)}😀😀😀`, delta('a\ud83d'), delta('\ude00b\ud83d'))
  await chat.stop()
  const { items, title } = await chat.status('idle')
  expect(items[1].text).toBe('a😀b')
  expect(title).toBe(`${'x'.repeat(78)}😀…`)
})

test('a malformed agent event is not written, and ends the turn with its cause', async () => {
  const { chat, agent, begin, exchange } = await puppetChat()
  await begin('go', delta('fine'), { type: 'tool_call', key: 7 })
  const { items } = await chat.status('idle')
  expect(items.at(-1).text).toMatch(/Invalid agent event. key/)
  expect(agent.session.isKilled).toBe(true)
  await exchange('again', 'ok')
  expect(await chat.outline()).toEqual([
    'user: go',
    'text: fine (interrupted)',
    'notice: error',
    'user: again',
    'text: ok',
  ])
})

test('an agent that cannot start, or exits, ends the turn with the cause', async () => {
  const { chat, agent, begin } = await puppetChat()
  vi.spyOn(agent, 'start').mockImplementationOnce(() => {
    throw new Error('not installed')
  })
  expect((await chat.turn('one')).items).toMatchObject([{ delivery: 'rejected' }, { text: 'not installed' }])
  await begin('two', delta('half'), call('tool'))
  agent.session.exit.reject(new Error('out of memory'))
  expect((await chat.status('idle')).items.at(-1).text).toBe('out of memory')
  expect((await chat.outline()).slice(3)).toEqual([
    'text: half (interrupted)',
    'tool: tool (interrupted)',
    'notice: error',
  ])
})

test('a session is kept, resumed or replaced, by whether it holds the last message', async () => {
  const { chat, agent, begin, exchange } = await puppetChat()
  await exchange('one', 'a')
  await exchange('two', 'b')
  expect(agent.sessions).toHaveLength(1)
  await chat.restart()
  await begin('three', delta('lost by the provider'), {
    type: 'turn_end',
    outcome: 'error',
    text: 'cut',
    resume: 'lacking',
  })
  expect(agent.session.context.resume).toBe('after b')
  await begin('four')
  expect(agent.sessions).toHaveLength(3)
  expect(agent.session.context.resume).toBeUndefined()
  expect(said(await agent.session.context.history()).slice(-2)).toEqual([
    'user: three',
    'assistant: lost by the provider',
  ])
})

test("an app's own event is in the one order, and is no item", async () => {
  const { chat, begin } = await puppetChat()
  await begin('go', delta('a'))
  await chat.host.append(chat.id, { type: 'app.mood', data: { happy: true } })
  await expect(chat.host.append(chat.id, { type: 'user' })).rejects.toMatchObject({ code: 'invalid_event' })
  expect(chat.types().slice(-2)).toEqual(['delta', 'app.mood'])
  expect(await chat.outline()).toEqual(['user: go', 'text: a (open)'])
})
