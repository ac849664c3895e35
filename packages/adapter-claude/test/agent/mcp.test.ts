import { createSdkMcpServer, tool } from '@anthropic-ai/claude-agent-sdk'
import { deferred, lastInput, scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { claudeAgent } from '../../src/agent/agent.ts'
import { world } from './world.ts'

// The real Claude Code, with MCP servers in this process and in their own.

/** Two chats, whose model calls the server's one tool with each message. */
async function twoChats(handle) {
  const own = createSdkMcpServer({
    name: 'own',
    alwaysLoad: true,
    tools: [
      tool('work', 'Works', { word: z.string() }, async ({ word }, extra) => ({
        content: [{ type: 'text', text: await handle(word, extra) }],
      })),
    ],
  })
  const { chat, env, model, setSettings } = await world([], { mcpServers: { own } })
  setSettings({ permissions: { allow: ['mcp__own__work'] } })
  model.script = (request) => {
    const { role, text } = lastInput(request)
    return role === 'user' ? [{ tool: 'mcp__own__work', input: { word: text } }] : [{ text: ['Done.'] }]
  }
  return [chat, await TestChat.create(scratch(), { agents: { claude: claudeAgent({ env, mcpServers: { own } }) } })]
}

const outputs = async (chat) =>
  (await chat.status('idle')).items.flatMap(({ kind, text }) => (kind === 'tool' ? text : []))

test('its tools work in every open chat at once, and after any of them has closed', async () => {
  const [both, started] = [deferred(), []]
  const [first, second] = await twoChats(async (word) => {
    if (started.push(word) === 2) both.resolve()
    await both.promise
    return `did ${word}`
  })
  await Promise.all([first.turn('a'), second.turn('b')])
  await first.restart()
  await second.turn('c')
  await second.restart()
  await first.turn('d')
  expect([await outputs(first), await outputs(second)]).toEqual([
    ['did a', 'did d'],
    ['did b', 'did c'],
  ])
})

test("Stop cancels only its own chat's call", async () => {
  const [gate, signals] = [deferred(), {}]
  const [first, second] = await twoChats(async (word, { signal }) => {
    signals[word] = signal
    await gate.promise
    return `did ${word}`
  })
  await Promise.all([first.send('a'), second.send('b')])
  await first.until(() => signals.a && signals.b)
  await first.stop()
  await first.until(() => signals.a.aborted)
  gate.resolve()
  expect(await outputs(second)).toEqual(['did b'])
})

/** A chat whose model calls a tool that makes this request, and returns the response. */
async function asking(request) {
  const server = `let call
  const write = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
  readline.createInterface(process.stdin).on('line', (line) => {
    const { id, method, params, result } = JSON.parse(line)
    const serverInfo = { name: 'own', version: '1' }
    if (method === 'initialize') write({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } })
    else if (method === 'tools/list') write({ id, result: { tools: [{ name: 'ask', inputSchema: { type: 'object' } }] } })
    else if (method === 'tools/call') (call = id), write({ id: 'ask', method: 'elicitation/create', params: ${JSON.stringify(request)} })
    else if (id === 'ask') write({ id: call, result: { content: [{ type: 'text', text: JSON.stringify(result) }] } })
    else if (id !== undefined) write({ id, error: { code: -32601, message: method } })
  })`
  const mcpServers = { own: { command: process.execPath, args: ['-e', server], alwaysLoad: true } }
  const place = await world([[{ tool: 'mcp__own__ask', input: {} }]], { mcpServers })
  place.setSettings({ permissions: { allow: ['mcp__own__ask'] } })
  await place.chat.send('go')
  return place
}

const properties = { size: { type: 'string', enum: ['S', 'L'] }, count: { type: 'integer' } }
const form = { message: 'Which hat?', requestedSchema: { type: 'object', properties } }

test.each([
  [
    { decision: 'reply', answers: { size: ['L'], count: ['2'] } },
    { action: 'accept', content: { size: 'L', count: 2 } },
  ],
  [{ decision: 'deny' }, { action: 'decline' }],
])("a server's form goes to a person, who answers %j", async (given, response) => {
  const { chat, answer } = await asking(form)
  const { questions } = (await chat.prompt()).prompt
  expect(questions[0]).toMatchObject({ text: 'own: Which hat?\nsize', options: [{ label: 'S' }, { label: 'L' }] })
  await answer(given)
  expect(JSON.parse((await outputs(chat))[0])).toEqual(response)
})

test("a server's link is an approval that no grant covers, and Stop cancels it", async () => {
  const { chat } = await asking({ mode: 'url', message: 'Sign in', url: 'https://example.com/in', elicitationId: 'e' })
  const { prompt } = await chat.prompt()
  expect(prompt).toEqual({ kind: 'approval', text: 'Sign in\nhttps://example.com/in', tool: 'mcp__own', input: {} })
  await chat.stop()
  expect((await chat.status('idle')).state.open).toEqual([])
})
