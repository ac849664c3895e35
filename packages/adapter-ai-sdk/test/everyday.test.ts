import { deferred } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { anyTool, App, END, expectLines, lines, modelAgent, puppetTurn } from './setup.ts'

// What apps do with plain `useChat`, on a network that comes and goes.

const ASK = { type: 'prompt', key: 'p', prompt: { kind: 'approval', text: 'Run?', tool: 'sh', input: {} } }
const offline = () => Promise.reject(new TypeError('down'))
const heard = ({ requests }) => requests.map(({ said }) => said.at(-1).text)

async function start(replies = [], settings = {}, routeOptions = {}) {
  const { agent, server } = await modelAgent(replies, settings)
  return { app: new App(agent, routeOptions), server }
}

test("a tab whose message waits behind another's shows that reply and its approval", async () => {
  const { app, puppet, chat, emit } = await puppetTurn()
  await app.journal.send('theirs')
  const mine = chat.sendMessage({ text: 'mine' })
  await expect.poll(() => chat.lastMessage.metadata?.delivery).toBe('waiting')
  emit(END)
  await expect.poll(() => puppet.sent.at(-1)).toBe('theirs')
  emit(ASK)
  await expectLines(chat, 'user: go', 'user: theirs', 'assistant: [tool-approval approval-requested]', 'user: mine')
  await chat.addToolApprovalResponse({ id: chat.messages[2].parts[0].approval.id, approved: true })
  emit(END)
  await expect.poll(() => puppet.sent.at(-1)).toBe('mine')
  puppet.session.reply('yours')
  await mine
  await expect.poll(() => lines(chat).slice(-2)).toEqual(['user: mine', 'assistant: yours'])
})

test('a turn that parks while a message is on its way back is still followed', async () => {
  const [wait, answer] = [deferred(), deferred()]
  const tools = { pay: anyTool({ needsApproval: true, execute: () => 'paid' }) }
  const { app } = await start([[{ text: ['Hm'] }, { wait: wait.promise }, { tool: 'pay', input: {} }]], { tools })
  const chat = app.tab()
  void chat.sendMessage({ text: 'go' })
  await expectLines(chat, 'user: go', 'assistant: Hm')
  app.network = async (request) => {
    const response = await app.route(request)
    if (request.method !== 'POST') return response
    wait.resolve()
    await answer.promise
    return response
  }
  const next = chat.sendMessage({ text: 'next' })
  await expect.poll(() => chat.status).toBe('ready')
  answer.resolve()
  await app.journal.host.answer('chat', (await app.journal.prompt()).id, { decision: 'allow' })
  await next
  await expectLines(chat, 'user: go', 'assistant: Hm|[tool-pay output-available]|ok', 'user: next', 'assistant: ok')
})

test('the error of an outage goes once the reply has been loaded after all', async () => {
  const { app, emit } = await puppetTurn()
  app.network = offline
  const chat = await app.loaded({ retries: 0 })
  expect(chat.error).toMatchObject({ code: 'unreachable' })
  emit({ type: 'text', text: 'All' }, END)
  app.network = app.route
  await expect.poll(() => [chat.status, ...lines(chat)]).toEqual(['ready', 'user: go', 'assistant: All'])
})

test("an app's refusal keeps its words and status, and `checkSend` spares Stop and loads", async () => {
  const checkSend = vi.fn(({ owner }) => new Response(`No credit for ${owner}`, { status: 402 }))
  checkSend.mockReturnValueOnce(undefined)
  const { app, server } = await start([], {}, { checkSend })
  const chat = app.tab()
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: 'b' })
  expect(chat.error).toMatchObject({ code: 'forbidden', status: 402, message: 'No credit for u1' })
  await chat.stop()
  expect([heard(server), lines(await app.loaded()).length]).toEqual([['a'], 2])
  app.network = () => new Response('<html>Sign in</html>')
  expect((await app.loaded()).error.message).toContain('sign-in page')
})

test('an approval is tried until it arrives, and a second click does nothing', async () => {
  const execute = vi.fn(() => 'paid')
  const { app } = await start([[{ tool: 'pay', input: {} }]], {
    tools: { pay: anyTool({ needsApproval: true, execute }) },
  })
  const onError = vi.fn()
  const chat = app.tab({ retries: 0, onError })
  const done = chat.sendMessage({ text: 'go' })
  await expectLines(chat, 'user: go', 'assistant: [tool-pay approval-requested]')
  let posts = 0
  app.network = (request) => (request.method === 'POST' && ++posts < 4 ? offline() : app.route(request))
  const response = { id: chat.lastMessage.parts.at(-1).approval.id, approved: true }
  await Promise.all([chat.addToolApprovalResponse(response), chat.addToolApprovalResponse(response), done])
  expect([execute.mock.calls.length, onError.mock.calls, chat.status]).toEqual([1, [], 'ready'])
})

test('a message does not overtake the output that was given before it', async () => {
  const { app, server } = await start([[{ tool: 'ask', input: {} }]], { tools: { ask: anyTool({}) } })
  const chat = app.tab()
  void chat.sendMessage({ text: 'go' })
  await expect.poll(() => [chat.status, chat.messages.length]).toEqual(['ready', 2])
  void chat.addToolOutput({ tool: 'ask', toolCallId: chat.lastMessage.parts.at(-1).toolCallId, output: 'yes' })
  await chat.sendMessage({ text: 'next' })
  expect(heard(server)).toEqual(['go', 'yes', 'next'])
})

test('messages that failed one after another all stay, and trying again repeats a failed regeneration', async () => {
  const { app, server } = await start()
  const chat = app.tab({ retries: 0 })
  for (const text of 'ab') await chat.sendMessage({ text })
  const failing = (request) => (request.method === 'POST' ? offline() : app.route(request))
  app.network = failing
  await chat.regenerate({ messageId: chat.messages[1].id })
  await chat.resumeStream()
  app.network = app.route
  await chat.regenerate()
  expect(heard(server)).toEqual(['a', 'b', 'a'])

  app.network = failing
  for (const text of 'cd') await chat.sendMessage({ text })
  await chat.resumeStream()
  expect(lines(chat)).toEqual(['user: a', 'assistant: ok', 'user: c', 'user: d'])
})

test('a message that the app changed and regenerates is edited, and a welcome stays until the chat begins', async () => {
  const { app, server } = await start()
  const chat = await app.loaded({ messages: [{ id: 'hi', role: 'assistant', parts: [{ type: 'text', text: 'Hi' }] }] })
  expect(lines(chat)).toEqual(['assistant: Hi'])
  await chat.sendMessage({ text: 'a' })
  await expectLines(chat, 'user: a', 'assistant: ok')
  chat.messages = [{ ...chat.messages[0], parts: [{ type: 'text', text: 'b' }] }]
  await chat.regenerate()
  expect([heard(server), lines(await app.loaded())]).toEqual([
    ['a', 'b'],
    ['user: b', 'assistant: ok'],
  ])
})

test("a request's own headers also serve the Stop and the load that follow it", async () => {
  const { app } = await start([[{ text: ['half'] }, 'hang']])
  const chat = app.tab({ headers: undefined })
  const done = chat.sendMessage({ text: 'go' }, { headers: { 'x-user': 'u1' } })
  await expectLines(chat, 'user: go', 'assistant: half')
  await Promise.all([chat.stop(), done])
  const other = app.tab({ headers: undefined })
  await other.resumeStream({ headers: { 'x-user': 'u1' } })
  expect(lines(other)).toEqual(['user: go', 'assistant: half|[stopped]'])
})
