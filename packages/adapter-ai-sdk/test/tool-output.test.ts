import { Chat } from '@ai-sdk/react'
import { InkfirstTransport } from '@inkfirst/adapter-ai-sdk/transport'
import { deferred } from '@inkfirst/lab'
import { lastAssistantMessageIsCompleteWithToolCalls } from 'ai'
import { expect, test, vi } from 'vitest'
import { anyTool, App, expectLines, lines, modelAgent, puppetTurn } from './setup.ts'

const use = (...names) => names.map((tool) => ({ tool, input: { of: tool } }))
const results = ({ requests }) => requests.at(-1).said.flatMap(({ role, text }) => (role === 'result' ? text : []))
const calls = ({ lastMessage }) => lastMessage.parts.filter(({ toolCallId }) => toolCallId)
const told = ({ mock }) => mock.calls.map(([{ toolCall }]) => toolCall.toolName)

async function start(replies, tools) {
  const { agent, server } = await modelAgent(replies, { tools: { where: anyTool({}), ...tools } })
  return { app: new App(agent), server }
}

/** A tab that answers each call of `where` with what `run` gives. */
function answering(app, run, options = {}) {
  const onToolCall = vi.fn(async ({ toolCall: { toolName: tool, toolCallId } }) => {
    if (tool === 'where') void chat.addToolOutput({ tool, toolCallId, output: await run() })
  })
  const chat = app.tab({ onToolCall, ...options })
  return { chat, onToolCall }
}

test("a browser tool runs from `onToolCall` beside a server's tool, as one reply that is never rebuilt", async () => {
  const slow = deferred()
  const { app, server } = await start([[{ text: ['So'] }, ...use('where', 'look')], use('where')], {
    look: anyTool({ execute: () => slow.promise }),
  })
  const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithToolCalls
  const { chat, onToolCall } = answering(app, () => ({ city: 'Oslo' }), { sendAutomaticallyWhen })
  const counts = []
  chat['~registerMessagesCallback'](() => counts.push(chat.messages[1]?.parts.length ?? 0))
  const done = chat.sendMessage({ text: 'go' })
  await expect.poll(() => told(onToolCall)).toEqual(['look'])
  slow.resolve('seen')
  await done
  expect([chat.status, told(onToolCall)]).toEqual(['ready', ['look', 'where', 'where']])
  expect(onToolCall.mock.calls[1][0].toolCall).toMatchObject({
    toolCallId: calls(chat)[0].toolCallId,
    input: { of: 'where' },
  })
  expect(calls(chat).map(({ output }) => output)).toEqual([{ city: 'Oslo' }, 'seen', { city: 'Oslo' }])
  expect(results(server).sort()).toEqual(['seen', '{"city":"Oslo"}', '{"city":"Oslo"}'])
  expect(counts).toEqual(counts.toSorted((a, b) => a - b))

  const later = answering(app, () => 'again')
  await later.chat.resumeStream()
  expect([later.onToolCall.mock.calls, lines(later.chat)]).toEqual([[], lines(chat)])
})

test('with two tabs the first answer wins, and both show it', async () => {
  const { app, server } = await start([use('where')])
  const [late, onError] = [deferred(), vi.fn()]
  const first = answering(app, () => late.promise, { onError })
  const done = first.chat.sendMessage({ text: 'go' })
  await expect.poll(() => [first.chat.status, told(first.onToolCall)]).toEqual(['ready', ['where']])
  const second = answering(app, () => 'second', { onError })
  await Promise.all([second.chat.resumeStream(), done])
  late.resolve('first')
  await expect.poll(() => app.bodies.filter(({ action }) => action === 'result')).toHaveLength(2)
  for (const chat of [first.chat, second.chat, await app.loaded()]) expect(calls(chat)[0].output).toBe('second')
  expect([results(server), server.requests.length, onError.mock.calls]).toEqual([['second'], 2, []])
})

test('a browser tool outlives its tab and its server, and a lost post is made again', async () => {
  const { app, server } = await start([use('where')])
  const closed = app.tab()
  void closed.sendMessage({ text: 'go' })
  await app.journal.prompt()
  closed.disconnect()
  await app.journal.restart()
  let posts = 0
  app.network = (request) =>
    request.method === 'POST' && ++posts < 3 ? Promise.reject(new TypeError('down')) : app.route(request)
  const { chat } = answering(app, () => 'Oslo')
  await chat.resumeStream()
  expect([lines(chat)[1], results(server)]).toEqual(['assistant: [tool-where output-available]|ok', ['Oslo']])
})

test('a browser tool that needs approval is not run before it, nor after a denial', async () => {
  const { app, server } = await start([use('where'), use('where')], { where: anyTool({ needsApproval: true }) })
  const { chat, onToolCall } = answering(app, () => 'Oslo')
  const done = chat.sendMessage({ text: 'go' })
  for (const [index, approved] of [true, false].entries()) {
    await expect.poll(() => [chat.status, calls(chat)[index]?.state]).toEqual(['ready', 'approval-requested'])
    expect(onToolCall).toHaveBeenCalledTimes(index)
    await chat.addToolApprovalResponse({ id: calls(chat)[index].approval.id, approved })
  }
  await done
  expect([told(onToolCall), results(server)]).toEqual([['where'], ['Oslo', expect.stringContaining('denied')]])
  expect(calls(await app.loaded()).map(({ approval }) => approval.approved)).toEqual([true, false])
})

test("a person's answers show one by one, an error is the call's, and so is an output that is too large", async () => {
  const { agent, server } = await modelAgent([use('where', 'where')], { tools: { where: anyTool({}) } })
  const chat = new App(agent, { maxBodyBytes: 1000 }).tab()
  const done = chat.sendMessage({ text: 'go' })
  await expect.poll(() => [chat.status, chat.messages.length]).toEqual(['ready', 2])
  const [one, two] = calls(chat).map(({ toolCallId }) => ({ tool: 'where', toolCallId }))
  await chat.addToolOutput({ ...one, state: 'output-error', errorText: 'No signal' })
  await expectLines(chat, 'user: go', 'assistant: [tool-where output-error]|[tool-where input-available]')
  await chat.addToolOutput({ ...two, output: 'x'.repeat(2000) })
  await Promise.all([done, chat.sendMessage()])
  expect([chat.status, results(server)]).toEqual([
    'ready',
    ['No signal', expect.stringContaining('at most 1000 bytes')],
  ])
})

test.each([
  ['a new message', (chat) => chat.sendMessage({ text: 'never mind' }), 4],
  ['a regeneration', (chat) => chat.regenerate(), 2],
  ['an edit', (chat) => chat.sendMessage({ text: 'other', messageId: chat.messages[0].id }), 2],
])('%s gets past an open approval and browser tool', async (_, goOn, count) => {
  const execute = vi.fn()
  const { app } = await start([use('where', 'pay')], { pay: anyTool({ needsApproval: true, execute }) })
  const [chat, other] = [app.tab(), await app.loaded()]
  const first = chat.sendMessage({ text: 'go' })
  await expect.poll(() => [chat.status, chat.messages.length]).toEqual(['ready', 2])
  await Promise.all([goOn(chat), first])
  const expected = lines(await app.loaded())
  expect([chat.status, expected.length, expected.at(-1), execute.mock.calls]).toEqual([
    'ready',
    count,
    'assistant: ok',
    [],
  ])
  for (const tab of [chat, other]) await expectLines(tab, ...expected)
})

test('any agent can ask for a browser tool, with no call of its own', async () => {
  const { app, puppet, emit } = await puppetTurn()
  const { chat } = answering(app, () => 'Oslo')
  void chat.resumeStream()
  emit({ type: 'prompt', key: 'p', prompt: { kind: 'tool', text: 'Where?', tool: 'where', input: {} } })
  await expectLines(chat, 'user: go', 'assistant: [tool-where output-available]')
  expect(puppet.session.answers).toEqual([['p', { decision: 'result', output: 'Oslo' }]])
})

test('the transport alone takes an output before the agent has asked for it', async () => {
  const slow = deferred()
  const { app, server } = await start([use('where', 'look')], { look: anyTool({ execute: () => slow.promise }) })
  const transport = new InkfirstTransport(app.options())
  const onToolCall = ({ toolCall: { toolName, toolCallId } }) => {
    if (toolName === 'where') void transport.addToolOutput('chat', { toolCallId, output: 'Oslo' })
  }
  const done = new Chat({ id: 'chat', transport, onToolCall }).sendMessage({ text: 'go' })
  await expect.poll(() => app.bodies.at(-1).action).toBe('result')
  slow.resolve('seen')
  await done
  expect(results(server).sort()).toEqual(['Oslo', 'seen'])
})
