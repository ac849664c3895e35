import { Chat } from '@ai-sdk/react'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { InkfirstTransport } from '@inkfirst/adapter-ai-sdk/transport'
import { fillDiskAt } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { anyTool, App, END, expectLines, IS_7, lines, modelAgent, PNG, puppetTurn } from './setup.ts'

const say = (text) => [{ text: [text] }]
const heard = ({ said }) => said.map(({ text }) => text)
/** On AI SDK 7, Anthropic begins each step with a part of its own. */
const STEP = [{ type: 'step-start' }, ...(IS_7 ? [{ kind: 'anthropic.message_start' }] : [])]
const file = { type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PNG}` }
async function start(...args) {
  const { agent, server } = await modelAgent(...args)
  const app = new App(agent)
  return { app, server, chat: app.tab() }
}

test('a new id creates the chat, and a reload shows what was streamed', async () => {
  const rows = Array.from({ length: 5000 }, (_, row) => ({ row }))
  const tools = { query: anyTool({ execute: () => rows }) }
  const { app } = await start([[{ thinking: ['hm'] }, { tool: 'query', input: { all: true } }], say('Done')], { tools })
  let streamed
  const chat = app.tab({ onFinish: ({ message }) => (streamed = message) })
  await chat.sendMessage({ text: 'go', files: [file], metadata: { page: 3 } })
  expect(chat.status).toBe('ready')
  const { messages } = await app.loaded()
  expect(messages).toMatchObject([
    { id: chat.messages[0].id, parts: [file, { text: 'go' }], metadata: { page: 3, delivery: 'accepted' } },
    {
      parts: [
        ...STEP,
        { text: 'hm' },
        { type: 'tool-query', input: { all: true }, output: rows },
        ...STEP,
        { text: 'Done' },
      ],
    },
  ])
  expect(streamed).toEqual(messages[1])
  expect((await app.journal.host.summary('chat')).metadata).toEqual({ owner: 'u1' })
})

test("the client's copy of the history goes nowhere", async () => {
  const { app, chat, server } = await start([say('one')])
  await chat.sendMessage({ text: 'a' })
  chat.messages = [{ id: 'x', role: 'assistant', parts: [{ type: 'text', text: 'made up' }] }]
  await chat.sendMessage({ text: 'b' })
  expect(heard(server.requests[1])).toEqual(['a', 'one', 'b'])
  expect(JSON.stringify(app.bodies)).not.toContain('made up')
  await expectLines(chat, 'user: a', 'assistant: one', 'user: b', 'assistant: ok')
})

test("regenerating runs the journal's message again, and editing replaces it and all after it", async () => {
  const { app, chat, server } = await start(['one', 'two', 'three', 'four', 'five'].map(say))
  await chat.sendMessage({ text: 'a', files: [file] })
  await chat.sendMessage({ text: 'b' })
  await chat.regenerate()
  await expectLines(chat, 'user: [file]|a', 'assistant: one', 'user: b', 'assistant: three')
  await chat.regenerate({ messageId: chat.messages[1].id })
  expect(heard(server.requests[3])).toEqual(['[image]', 'a'])

  const { id } = chat.messages[0]
  await chat.sendMessage({ text: 'c', messageId: id })
  expect(heard(server.requests[4])).toEqual(['c'])
  const reloaded = await app.loaded()
  expect(lines(reloaded)).toEqual(['user: c', 'assistant: five'])
  expect(reloaded.messages[0].id).toBe(id)
})

test('an edit that is refused takes nothing back', async () => {
  const { chat } = await start([say('one')])
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: ' ', messageId: chat.messages[0].id })
  expect(chat.error).toMatchObject({ code: 'invalid_input' })
  await expectLines(chat, 'user: a', 'assistant: one')
})

test("a turn's error is the chat's error, stays in the reply, and can be regenerated", async () => {
  const { app, chat } = await start([[{ status: 429, message: 'slow down' }]])
  await chat.sendMessage({ text: 'go' })
  expect(chat).toMatchObject({ status: 'error', error: { message: expect.stringContaining('429') } })
  expect(lines(await app.loaded())).toEqual(['user: go', 'assistant: [error]'])
  await chat.regenerate()
  expect([chat.status, ...lines(chat)]).toEqual(['ready', 'user: go', 'assistant: ok'])
})

test('Stop from another tab ends the turn for both', async () => {
  const { app, chat } = await start([[{ text: ['half'] }, 'hang']])
  const done = chat.sendMessage({ text: 'go' })
  await expectLines(chat, 'user: go', 'assistant: half')
  await app.tab().stop()
  await done
  expect([chat.status, ...lines(chat)]).toEqual(['ready', 'user: go', 'assistant: half|[stopped]'])
})

test('a Stop does not overtake a send that is still on its way', async () => {
  const { app, chat } = await start([['hang']])
  let stopped: Promise<void> | undefined
  app.network = async (request) => {
    stopped ??= Promise.resolve().then(chat.stop)
    return app.route(request)
  }
  await chat.sendMessage({ text: 'go' })
  await stopped
  expect(lines(chat)).toEqual(['user: go', 'assistant: [stopped]'])
})

test('text that is retracted or changed does not stay, and a subagent shows only by its call', async () => {
  const { chat, emit } = await puppetTurn()
  emit({ type: 'delta', key: 'a', text: 'wrong' }, { type: 'delta', key: 'b', text: 'draft' })
  await expectLines(chat, 'user: go', 'assistant: wrong|draft')
  emit({ type: 'retraction', key: 'a' }, { type: 'text', key: 'b', text: 'final' })
  emit({ type: 'tool_call', key: 'c', name: 'Task', input: {} }, { type: 'text', parent: 'c', text: 'inner' })
  await expectLines(chat, 'user: go', 'assistant: final|[tool-Task input-available]')
  emit({ type: 'delta', kind: 'output', key: 'c', text: 'so far' })
  await expect.poll(() => chat.lastMessage.parts[1]).toMatchObject({ output: 'so far', preliminary: true })
  expect(chat.status).toBe('streaming')
})

test('a send while a turn runs waits, and then gets a reply of its own', async () => {
  const { puppet, chat, emit, done } = await puppetTurn()
  emit({ type: 'delta', text: 'one' })
  await expectLines(chat, 'user: go', 'assistant: one')
  const next = chat.sendMessage({ text: 'next' })
  await expect.poll(() => chat.lastMessage.metadata).toEqual({ delivery: 'waiting' })
  emit(END)
  await done
  await expect.poll(() => chat.status).toBe('submitted')
  await expect.poll(() => puppet.sent).toEqual(['go', 'next'])
  puppet.session.reply('two')
  await next
  await expectLines(chat, 'user: go', 'assistant: one', 'user: next', 'assistant: two')
  expect(chat.status).toBe('ready')
})

test('Stop leaves a waiting message paused, and regenerating runs it once', async () => {
  const { app, puppet, chat, done } = await puppetTurn()
  const next = chat.sendMessage({ text: 'next' })
  await expect.poll(() => chat.messages.some(({ metadata }) => metadata?.delivery === 'waiting')).toBe(true)
  await Promise.all([chat.stop(), done, next])
  await expectLines(chat, 'user: go', 'assistant: [stopped]', 'user: next')
  await expect.poll(() => chat.lastMessage.metadata).toEqual({ delivery: 'paused' })
  const again = chat.regenerate()
  await expect.poll(() => puppet.sent).toEqual(['go', 'next'])
  puppet.session.reply('two')
  await again
  expect(lines(await app.loaded())).toEqual(['user: go', 'assistant: [stopped]', 'user: next', 'assistant: two'])
})

test("a tab goes on to the reply to another tab's waiting message", async () => {
  const { app, puppet, chat, emit } = await puppetTurn()
  await app.journal.send('other')
  emit(END)
  await expect.poll(() => puppet.sent).toEqual(['go', 'other'])
  emit({ type: 'delta', text: 'tw' })
  await expectLines(chat, 'user: go', 'user: other', 'assistant: tw')
  emit({ type: 'delta', text: 'o' })
  await expectLines(chat, 'user: go', 'user: other', 'assistant: two')
})

test('a failed journal is an error, also after a reload, and shows nothing that the file lacks', async () => {
  const onError = vi.fn()
  const { app, puppet, chat, emit, done } = await puppetTurn({ onError })
  const makeRoom = fillDiskAt(/lost/)
  emit({ type: 'delta', text: 'kept' })
  await expectLines(chat, 'user: go', 'assistant: kept')
  emit({ type: 'delta', text: 'lost' })
  await done
  expect(onError).toHaveBeenCalledOnce()
  for (const tab of [chat, await app.loaded()]) {
    expect([tab.status, ...lines(tab)]).toEqual(['error', 'user: go', 'assistant: kept'])
    expect(tab.error.message).toContain('ENOSPC')
  }
  makeRoom()
  const next = chat.sendMessage({ text: 'next' })
  await expect.poll(() => puppet.sent).toEqual(['go', 'next'])
  puppet.session.reply('two')
  await next
  await expectLines(chat, 'user: go', 'assistant: kept|[interrupted]', 'user: next', 'assistant: two')
})

test('/reset is a message like any other to an agent that has no commands', async () => {
  const { chat } = await start([])
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: '/reset' })
  await expectLines(chat, 'user: a', 'assistant: ok', 'user: /reset', 'assistant: ok')
})

test('/clear empties the chat where the app asks for that', async () => {
  const chat = new App((await modelAgent([])).agent, {}, { clearCommand: true }).tab()
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: '/clear' })
  await expectLines(chat)
  expect(chat.status).toBe('ready')
})

test('deleting the chat ends its reply', async () => {
  const { app, chat, done, emit } = await puppetTurn()
  emit({ type: 'delta', text: 'half' })
  await expectLines(chat, 'user: go', 'assistant: half')
  await app.journal.host.remove('chat')
  await done
  expect(chat.status).toBe('error')
})

test("the transport alone sends, resumes and stops, and the SDK's abort stops nothing", async () => {
  const { app } = await start([[{ text: ['half'] }, 'hang']])
  const transport = new InkfirstTransport(app.options())
  const first = new Chat({ id: 'chat', transport })
  void first.sendMessage({ text: 'go' })
  await expectLines(first, 'user: go', 'assistant: half')
  await first.stop()

  const second = new Chat({ id: 'chat', transport, messages: (await transport.load('chat')).messages })
  const resumed = second.resumeStream()
  await expect.poll(() => second.status).toBe('streaming')
  await transport.stop('chat')
  await resumed
  expect(lines(second)).toEqual(['user: go', 'assistant: half|[stopped]'])
  expect(await transport.reconnectToStream({ chatId: 'chat' })).toBeNull()
})

test('`onFinish` says why a reply ended, as it does without a journal', async () => {
  const tools = { pay: anyTool({ needsApproval: true, execute: () => 'paid' }) }
  const replies = [say('one'), [{ text: ['cut'] }, { stopReason: 'max_tokens' }], [{ tool: 'pay', input: {} }]]
  const { app } = await start(replies, { tools })
  const ends = []
  const chat = app.tab({ onFinish: ({ finishReason, isAbort }) => ends.push([finishReason, isAbort]) })
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: 'b' })
  const asking = chat.sendMessage({ text: 'c' })
  await expect.poll(() => ends).toHaveLength(3)
  await Promise.all([chat.stop(), asking])
  expect(ends).toEqual([
    ['stop', false],
    ['length', false],
    ['tool-calls', false],
    [undefined, true],
  ])
})

test('a call gets a `body` that a promise gives, and the id of its reply', async () => {
  const calls = []
  const chat = new App(
    aiSdkAgent((call) => calls.push(call) && ReadableStream.from([{ type: 'data-a', data: 1 }])),
  ).tab({
    body: async () => ({ locale: 'nb' }),
  })
  await chat.sendMessage({ text: 'go' })
  await chat.regenerate()
  expect(calls[1]).toMatchObject({ body: { locale: 'nb' }, replyId: chat.lastMessage.id })
})
