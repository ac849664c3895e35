import { readFileSync } from 'node:fs'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { agentChecks } from '@inkfirst/core/testing'
import { lastInput, scratch, TestChat } from '@inkfirst/lab'
import { simulateReadableStream, streamText } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { anyTool, KEY, modelAgent, PNG, toolError } from './setup.ts'

const chatOf = (agent) => TestChat.create(scratch(), { agents: { agent } })
async function start(...args) {
  const { agent, server } = await modelAgent(...args)
  return { chat: await chatOf(agent), server }
}
const call = (tool, input = {}) => ({ tool, input })
const results = ({ said }) => said.filter(({ role }) => role === 'result').map(({ text }) => text)

test.each(agentChecks)('$name', async (check) => {
  const replies = { short: [{ text: ['a', 'b'] }], endless: [{ text: ['a'] }, 'hang'], approval: [call('pay')] }
  const tools = { pay: anyTool({ needsApproval: true, execute: () => 'paid' }) }
  const { agent } = await modelAgent((request) => replies[lastInput(request).text] ?? replies.short, { tools })
  const messages = { short: 'short', endless: 'endless', approval: 'approval' }
  await expect(check.run({ agent, cwd: scratch(), messages })).resolves.toBeUndefined()
})

test('journals several steps with their usage, and gives the model the same history after a restart', async () => {
  const tools = {
    weather: anyTool({ execute: () => ({ degrees: 7 }) }),
    broken: anyTool({ execute: () => Promise.reject(new Error('no such city')) }),
  }
  const first = [{ thinking: ['h', 'm'] }, { text: ['Looking'] }, call('weather', { city: 'Oslo' }), call('broken')]
  const { chat, server } = await start([first, [{ text: ['Cold', '.'] }]], { tools })
  const { state } = await chat.turn('go')
  expect(await chat.outline()).toEqual([
    'user: go',
    'thinking: hm',
    'text: Looking',
    'tool: weather',
    'tool: broken (error)',
    'text: Cold.',
  ])
  expect(state.usage).toMatchObject({ inputTokens: 20, outputTokens: 14 })

  await chat.restart()
  await chat.turn('more')
  const [, live, replayed] = server.requests.map(({ body }) => body.messages)
  expect(replayed.slice(0, 3)).toEqual(live)
  expect(replayed[1].content[0]).toEqual({ type: 'thinking', thinking: 'hm', signature: expect.any(String) })
  expect(results(server.requests[2])).toEqual(['{"degrees":7}', toolError('no such city')])
})

test("gives the model images, PDFs, a tool's own model output and the chat's options", async () => {
  const toModelOutput = ({ output }) => ({
    type: 'content',
    value: [{ type: 'image-data', data: output.png, mediaType: 'image/png' }],
  })
  const tools = { shoot: anyTool({ execute: () => ({ png: PNG }), toModelOutput }) }
  const { chat, server } = await start([[call('shoot')]], { tools })
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } }
  const pdf = { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: btoa('%PDF-1.4') } }
  await chat.host.update(chat.id, { options: { model: 'claude-haiku-4-5', systemPrompt: 'Be brief' } })
  await chat.host.send(chat.id, { id: 'one', content: [image, pdf] })
  await chat.status('idle')
  await chat.turn('again')
  expect(server.requests[2].body).toMatchObject({
    model: 'claude-haiku-4-5',
    system: [{ text: 'Be brief' }],
    messages: [{ content: [image, pdf] }, {}, { content: [{ type: 'tool_result', content: [image] }] }, {}, {}],
  })
})

test('asks for each approval, runs only what was allowed, and tells the model why not', async () => {
  const execute = vi.fn(({ sum }) => `paid ${sum}`)
  const tools = { pay: anyTool({ needsApproval: true, execute }), read: anyTool({ execute: () => 'read' }) }
  const { chat, server } = await start([[call('pay', { sum: 1 }), call('read'), call('pay', { sum: 2 })]], { tools })
  await chat.send('go')
  const prompts = async () => (await chat.read()).items.filter(({ kind }) => kind === 'prompt')
  await expect.poll(prompts).toHaveLength(2)
  const [one, two] = await prompts()
  expect(execute).not.toHaveBeenCalled()
  await chat.host.answer(chat.id, two.id, { decision: 'deny', reason: 'Too much.' })
  await chat.host.answer(chat.id, one.id, { decision: 'allow' })
  const { items } = await chat.status('idle')
  const texts = items.filter(({ kind }) => kind === 'tool').map(({ text }) => text)
  expect(texts).toEqual(['paid 1', 'read', 'The user denied this call. Too much.'])
  expect(results(server.requests[1]).sort()).toEqual(['The user denied this call. Too much.', 'paid 1', 'read'])
  expect(execute).toHaveBeenCalledOnce()
})

test('an approval for the chat holds for later rounds', async () => {
  const tools = { pay: anyTool({ needsApproval: true, execute: () => 'paid' }) }
  const { chat, server } = await start([[call('pay')], [call('pay')]], { tools })
  await chat.send('go')
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow', forChat: true })
  await chat.status('idle')
  expect(results(server.requests[2])).toEqual(['paid', 'paid'])
})

test('an unknown tool and a wrong input are errors for the model, and only the last of a streamed result is kept', async () => {
  const tools = {
    strict: anyTool({ inputSchema: z.object({ n: z.number() }), execute: () => 'ran' }),
    slow: anyTool({
      async *execute() {
        yield* ['half', 'whole']
      },
    }),
  }
  const { chat } = await start([[call('missing'), call('strict'), call('slow')]], { tools })
  expect((await chat.turn('go')).items.slice(1)).toMatchObject([
    { name: 'missing', status: 'error' },
    { name: 'strict', status: 'error' },
    { name: 'slow', text: 'whole' },
    { text: 'ok' },
  ])
})

test("Stop aborts the model's request, and the next turn has the partial text", async () => {
  const fetched = vi.spyOn(globalThis, 'fetch')
  const { chat, server } = await start([[{ text: ['half'] }, 'hang']])
  await chat.send('go')
  await chat.shows('text: half (open)')
  await chat.stop()
  expect(fetched.mock.calls[0][1].signal.aborted).toBe(true)
  await chat.turn('more')
  expect(await chat.outline()).toEqual([
    'user: go',
    'text: half (stopped)',
    'notice: stopped',
    'user: more',
    'text: ok',
  ])
  expect(server.requests[1].said.map(({ text }) => text)).toEqual(['go', 'half', 'more'])
})

test('Stop aborts a running tool, and ends the turn even if the tool ignores that', async () => {
  let signal
  const tools = { wait: anyTool({ execute: (_, options) => new Promise(() => (signal = options.abortSignal)) }) }
  const { chat, server } = await start([[call('wait')]], { tools })
  await chat.send('go')
  await chat.until(() => signal)
  await chat.shows('tool: wait (open)')
  await chat.stop()
  expect(signal.aborted).toBe(true)
  await chat.status('idle')
  expect(await chat.outline()).toEqual(['user: go', 'tool: wait (stopped)', 'notice: stopped'])
  expect(server.requests).toHaveLength(1)
})

test("a provider's error is journalled without its words", async () => {
  const { chat } = await start([[{ status: 401, message: `Wrong key ${KEY}` }]])
  expect((await chat.turn('go')).items.at(-1)).toMatchObject({
    reason: 'error',
    text: expect.stringMatching(/401.*API key/),
  })
  expect((await chat.turn('more')).items.at(-1).text).toBe('ok')
  expect(readFileSync(chat.file, 'utf8')).not.toContain(KEY)
})

test('so is an error that the call throws, unless the app gives words of its own', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const fail = () => Promise.reject(new Error(KEY))
  const plain = await chatOf(aiSdkAgent(fail))
  expect((await plain.turn('go')).items.at(-1).text).toBe("The model call failed. See the server's log.")
  expect(logged).toHaveBeenCalledWith(new Error(KEY))
  const own = await chatOf(aiSdkAgent(fail, { describeError: () => 'Out of credit.' }))
  expect((await own.turn('go')).items.at(-1).text).toBe('Out of credit.')
})

test.each([
  ['a broken connection', 'drop', {}],
  ['a timeout', 'hang', { timeout: { chunkMs: 1500 } }],
])('%s keeps the partial text, and the turn is an error', async (_, step, settings) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { chat } = await start([[{ text: ['half'] }, step]], settings)
  await chat.turn('go')
  expect(await chat.outline()).toEqual(['user: go', 'text: half (interrupted)', 'notice: error'])
})

test('sources and a file are parts, the output limit is a notice, and unsigned reasoning stays out of the history', async () => {
  const source = { type: 'source', sourceType: 'url', id: 's', url: 'https://example.com', title: 'Example' }
  const usage = { inputTokens: { total: 9, cacheRead: 4 }, outputTokens: { total: 2 } }
  const chunks = [
    { type: 'reasoning-start', id: '0' },
    { type: 'reasoning-delta', id: '0', delta: 'hm' },
    source,
    { type: 'file', mediaType: 'image/png', data: PNG },
    { type: 'finish', finishReason: { unified: 'length' }, usage },
  ]
  const model = new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) })
  const chat = await chatOf(aiSdkAgent(({ messages }) => streamText({ model, messages })))
  const { items, state } = await chat.turn('go')
  expect(items.slice(1).map(({ text, part }) => part ?? text)).toEqual([
    'hm',
    { type: 'source', id: 's', title: 'Example', url: 'https://example.com' },
    { type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PNG}` },
    expect.stringContaining('output limit'),
  ])
  expect(state.usage).toMatchObject({ inputTokens: 5, cacheReadTokens: 4, outputTokens: 2 })
  await chat.turn('more')
  expect(model.doStreamCalls[1].prompt.map(({ role }) => role)).toEqual(['user', 'user'])
})
