import { cpSync } from 'node:fs'
import { createChatRoute } from '@inkfirst/adapter-ai-sdk'
import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { anyTool, App, END, expectLines, lines, modelAgent } from './setup.ts'

const ROUTE = { agent: 'agent', authorize: () => ({ owner: 'u1' }) }
const delta = (text, more = {}) => ({ type: 'delta', text, ...more })

/** Servers on one store, which take the requests in turn. A server that has drained stays in the rotation. */
function cluster(agent) {
  const app = new App(agent)
  const servers = [app.journal]
  let count = 0
  app.network = (request) => createChatRoute(servers[count++ % servers.length].host, ROUTE)(request)
  const replace = async () => {
    const old = servers.at(-1)
    servers.push(new TestChat(old.home, { agents: app.agents }))
    await old.host.drain({ deadlineMs: 0 })
  }
  return { app, servers, replace }
}

/** A tab whose reply has begun with these words, from a puppet that can continue. */
async function streaming(words) {
  const puppet = Object.assign(new Puppet(), { continues: 'handover' })
  const continued = vi.fn()
  puppet.start = (context) => Object.assign(Puppet.prototype.start.call(puppet, context), { continue: continued })
  const world = cluster(puppet)
  const onError = vi.fn()
  const chat = world.app.tab({ onError })
  const done = chat.sendMessage({ text: 'go' })
  await expect.poll(() => puppet.sent).toEqual(['go'])
  puppet.session.accept()
  puppet.session.emit(delta(words))
  await expectLines(chat, 'user: go', `assistant: ${words}`)
  const move = async () => {
    const before = continued.mock.calls.length
    await world.replace()
    await expect.poll(() => continued.mock.calls.length).toBe(before + 1)
  }
  return { ...world, chat, done, onError, continued, move, emit: (...events) => puppet.session.emit(...events) }
}

test('a reply goes on as one text part through two drains: live, after a reload and on load', async () => {
  const { app, chat, done, onError, move, emit } = await streaming('```js\nle')
  const seen = new Set()
  chat['~registerStatusCallback'](() => seen.add(chat.status))
  await move()
  const reloaded = app.tab()
  const resumed = reloaded.resumeStream()
  await expect.poll(() => reloaded.status).toBe('streaming')
  for (const tab of [chat, reloaded])
    await expect.poll(() => tab.lastMessage.parts).toMatchObject([{ text: '```js\nle', state: 'streaming' }])
  emit({ type: 'thinking', text: 'Hm' }, delta('t a'))
  await expectLines(chat, 'user: go', 'assistant: ```js\nlet a|Hm')
  await move()
  emit(delta('\n```'))
  for (const tab of [chat, reloaded]) await expectLines(tab, 'user: go', 'assistant: ```js\nlet a\n```|Hm')
  expect([...seen].filter((status) => status !== 'streaming')).toEqual([])

  emit(END)
  await Promise.all([done, resumed])
  for (const tab of [chat, reloaded, await app.loaded()]) {
    expect([tab.status, ...lines(tab)]).toEqual(['ready', 'user: go', 'assistant: ```js\nlet a\n```|Hm'])
    expect(tab.lastMessage.parts[0].state).toBe('done')
  }
  expect(onError).not.toHaveBeenCalled()
})

test('a piece that is taken back leaves the text before it, which then goes on', async () => {
  const { chat, move, emit } = await streaming('One ')
  await move()
  emit(delta('wrong', { key: 'a' }))
  await expectLines(chat, 'user: go', 'assistant: One wrong')
  emit({ type: 'retraction', key: 'a' })
  await expectLines(chat, 'user: go', 'assistant: One ')
  emit(delta('two', { key: 'b' }))
  await expectLines(chat, 'user: go', 'assistant: One two')
})

test('a text that gets no more is done when its turn ends', async () => {
  const { app, done, chat, move, emit } = await streaming('All')
  await move()
  emit(END)
  await done
  for (const tab of [chat, await app.loaded()]) expect(tab.lastMessage.parts).toMatchObject([{ state: 'done' }])
})

test('after a crash the reply is marked, and two calls of `continue` stream the rest once', async () => {
  const { app, servers, chat: first, continued, emit } = await streaming('Half')
  first.disconnect()
  const home = scratch()
  cpSync(servers[0].file, servers[0].file.replace(servers[0].home, home))
  servers.splice(0, 1, new TestChat(home, { agents: app.agents }), new TestChat(home, { agents: app.agents }))
  const chat = await app.loaded()
  expect(chat.lastMessage.metadata).toEqual({ interrupted: true })

  const clicks = Promise.all([chat.continue(), chat.continue()])
  await expect.poll(() => chat.status).toBe('streaming')
  expect(chat.lastMessage.metadata).toBeUndefined()
  emit(delta(' and the rest'))
  await expectLines(chat, 'user: go', 'assistant: Half|[interrupted]| and the rest')
  emit(END)
  await clicks
  expect([chat.status, continued.mock.calls.length]).toEqual(['ready', 1])
})

test.each([
  ['went on', undefined],
  ['gave up', 0],
])('an approval that outlasted its server is answered at another, by a tab whose stream %s', async (_, retries) => {
  const execute = vi.fn(() => 'paid')
  const tools = { pay: anyTool({ needsApproval: true, execute }) }
  const { app, servers, replace } = cluster((await modelAgent([[{ tool: 'pay', input: {} }]], { tools })).agent)
  const chat = app.tab({ retries })
  void chat.sendMessage({ text: 'go' })
  await expectLines(chat, 'user: go', 'assistant: [tool-pay approval-requested]')
  await replace()
  await servers.shift().host.close()
  await expect.poll(() => chat.status).toBe(retries === 0 ? 'error' : 'ready')
  await chat.addToolApprovalResponse({ id: chat.lastMessage.parts.at(-1).approval.id, approved: true })
  await expectLines(chat, 'user: go', 'assistant: [tool-pay output-available]|ok')
  await expect.poll(() => chat.status).toBe('ready')
  expect(execute).toHaveBeenCalledOnce()
})

test.each([
  ['unavailable', 503, 2, undefined],
  ['unknown', 504, 1, expect.stringContaining('may or may not have happened')],
])('an answer that fails as %s is repeated only if nothing happened', async (code, status, posts, message) => {
  const { app, chat, emit } = await streaming('May I?')
  emit({ type: 'prompt', key: 'k', prompt: { kind: 'approval', text: 'Run it?', tool: 'shell', input: {} } })
  await expect.poll(() => chat.lastMessage.parts[1]?.approval).toBeDefined()
  let count = 0
  app.network = async (request) =>
    ++count === 1 ? Response.json({ error: { code, message: code } }, { status }) : app.route(request)
  const error = await chat.answer(chat.lastMessage.parts[1].approval.id, { decision: 'allow' }).catch((cause) => cause)
  expect([count, error?.message]).toEqual([posts, message])
})
