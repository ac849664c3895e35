import { setTimeout as sleep } from 'node:timers/promises'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { InkfirstTransport } from '@inkfirst/adapter-ai-sdk/transport'
import {
  createUIMessageStream,
  readUIMessageStream,
  simulateReadableStream,
  stepCountIs,
  streamText,
  ToolLoopAgent,
} from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { chunkStreams } from './chunk-streams.ts'
import { ANTHROPIC, PROVIDERS, serve } from './providers.ts'
import { anyTool, App, expectLines, IS_7, puppetTurn, toolError } from './setup.ts'
import { call, say, sent, THOUGHT } from './turns.ts'

const RUNS = Number(process.env.CHUNK_RUNS ?? 40)

/** What the AI SDK makes of a stream, as JSON, and the transient data in it. */
async function read(stream) {
  const transients = []
  const transform = (chunk, next) => {
    if (chunk.transient) transients.push(chunk)
    next.enqueue(chunk)
  }
  // The SDK shows a step's start only with the next change.
  const flush = (next) => next.enqueue({ type: 'message-metadata', messageMetadata: {} })
  let message
  for await (message of readUIMessageStream({
    stream: stream.pipeThrough(new TransformStream({ transform, flush })),
    terminateOnError: true,
  }));
  return { ...shapeOf(message), transients: JSON.parse(JSON.stringify(transients)) }
}

const shapeOf = ({ parts = [], metadata = {} } = {}) => JSON.parse(JSON.stringify({ parts, metadata }))
const streamOf = (chunks) =>
  simulateReadableStream({ chunks: structuredClone(chunks), initialDelayInMs: null, chunkDelayInMs: null })

test(
  'any chunk stream gives the message that the AI SDK makes of it: live, after a reconnect, after a restart and in a fork',
  async () => {
    let reply
    const app = new App(aiSdkAgent(() => reply()))
    const transport = new InkfirstTransport(app.options())
    let chats = 0
    const property = fc.asyncProperty(chunkStreams, fc.nat(), async (chunks, cut) => {
      const { transients, ...message } = await read(streamOf(chunks))
      const chatId = `chat${++chats}`
      const rejoined = []
      reply = async function* () {
        for (const [index, chunk] of chunks.entries()) {
          if (index === cut % chunks.length) rejoined.push(read(transport.follow(chatId, 'm')))
          yield structuredClone(chunk)
          await new Promise((resolve) => setTimeout(resolve, index % 3 ? 0 : 4))
        }
      }
      const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'go' }] }]
      const live = await read(await transport.sendMessages({ chatId, messages, trigger: 'submit-message' }))
      expect(live).toEqual({ ...message, transients })
      expect(await Promise.all(rejoined)).toEqual([live])

      await app.journal.restart()
      expect(await read(transport.follow(chatId, 'm'))).toEqual(live)
      const fork = await app.journal.host.fork(chatId)
      for (const id of [chatId, fork.id]) expect(shapeOf((await transport.load(id)).messages[1])).toEqual(message)
    })
    await fc.assert(property, { seed: 20270102, numRuns: RUNS, endOnFailure: true })
  },
  RUNS * 3000,
)

test("an agent class's result shows as its own UI message stream does, less the signatures", async () => {
  const { settings } = await serve(ANTHROPIC, [
    [THOUGHT, say('Looking'), call('look'), call('strict'), call('fails')],
    [say('Done')],
  ])
  const tools = {
    look: anyTool({
      title: 'Look',
      async *execute() {
        yield* [{ rows: 0 }, { rows: 2 }]
      },
      toModelOutput: () => ({ type: 'text', value: 'Two rows' }),
    }),
    strict: anyTool({ inputSchema: z.object({ n: z.number() }), execute: () => 1 }),
    fails: anyTool({ execute: () => Promise.reject(new Error('No luck')) }),
  }
  const own = []
  const app = new App(
    aiSdkAgent(async ({ messages, abortSignal }) => {
      const result = await new ToolLoopAgent({ model: settings.model, tools }).stream({ messages, abortSignal })
      // Older versions hide a tool's error by default.
      own.push(
        read(
          result.toUIMessageStream({
            onError: (error) => (error.message ? toolError(error.message, error.name) : error),
          }),
        ),
      )
      return result
    }),
  )
  await app.tab().sendMessage({ text: 'go' })
  const [{ parts }] = await Promise.all(own)
  const thought = parts.findIndex(({ type }) => type === 'reasoning')
  expect(parts[thought].providerMetadata.anthropic.signature).toBeDefined()
  expect(shapeOf((await app.loaded()).lastMessage).parts).toEqual(
    parts.with(thought, { ...parts[thought], providerMetadata: undefined }),
  )
})

test.each(PROVIDERS.flatMap((provider) => [false, true].map((restarts) => ({ ...provider, provider, restarts }))))(
  '$name goes on from an approval in a UI message stream, which updates its data in place (restart: $restarts)',
  async ({ provider, restarts }) => {
    const { server, settings } = await serve(provider, [
      [THOUGHT, call('look')],
      [THOUGHT, say('May I?'), call('pay')],
      [say('Paid')],
    ])
    const tools = {
      look: anyTool({ execute: () => ({ seen: 1 }) }),
      pay: anyTool({ needsApproval: true, execute: vi.fn(() => 42.5) }),
    }
    let calls = 0
    const agent = aiSdkAgent(({ messages, abortSignal }) =>
      createUIMessageStream({
        execute({ writer }) {
          writer.write({ type: 'data-status', id: 's', data: ++calls })
          const result = streamText({ ...settings, tools, messages, abortSignal, stopWhen: stepCountIs(5) })
          writer.merge(result.toUIMessageStream({ messageMetadata: () => ({ [`call${calls}`]: true }) }))
        },
      }),
    )
    const app = new App(agent)
    const chat = app.tab()
    void chat.sendMessage({ text: 'go' })
    const { id } = await app.journal.prompt()
    if (restarts) await app.journal.restart()
    await app.journal.host.answer('chat', id, { decision: 'allow' })
    const { items, state } = await app.journal.host.settled('chat')
    expect(state.open).toEqual([])
    expect(items.filter(({ part }) => part?.type === 'metadata').length).toBeLessThan(3)

    const next = await app.loaded()
    const { parts, metadata } = next.lastMessage
    expect(parts.filter(({ type }) => type === 'data-status')).toEqual([{ type: 'data-status', id: 's', data: 2 }])
    expect(parts.filter(({ output }) => output).map(({ output }) => output)).toEqual([{ seen: 1 }, 42.5])
    expect([parts.at(-1).text, metadata]).toEqual(['Paid', { call1: true, call2: true }])
    await next.sendMessage({ text: 'more' })
    expect([next.error, server.requests.length, tools.pay.execute.mock.calls.length]).toEqual([undefined, 4, 1])
    for (const request of server.requests.slice(2).map(sent)) expect(request).toMatch(/seen.*pay.*42\.5/)
  },
)

test('the steps behind a UI message stream are counted for their own chat, also when chats run at once', async () => {
  const doStream = async ({ prompt }) => {
    const usage = { inputTokens: { total: Number(prompt[0].content[0].text) }, outputTokens: { total: 1 } }
    const chunks = [
      { type: 'stream-start', warnings: [] },
      { type: 'finish', finishReason: { unified: 'stop' }, usage },
    ]
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 10 }) }
  }
  const model = new MockLanguageModelV3({ doStream })
  const forms = [
    (start) => start(),
    (start) => start().toUIMessageStream(),
    (start) =>
      createUIMessageStream({
        execute: async ({ writer }) => writer.merge((await sleep(5).then(start)).toUIMessageStream()),
      }),
  ]
  const app = new App(
    aiSdkAgent(({ messages }) => forms[messages[0].content[0].text % 3](() => streamText({ model, messages }))),
  )
  const ids = ['1', '2', '3', '4', '5', '6']
  await Promise.all(ids.map((id) => app.tab({ id }).sendMessage({ text: id })))
  for (const id of ids)
    expect((await app.journal.host.read(id)).state.usage).toMatchObject({ inputTokens: Number(id), outputTokens: 1 })
})

test("a stream's error ends the turn with the app's words, and keeps what came before it", async () => {
  const execute = ({ writer }) => {
    writer.write({ type: 'data-status', id: 's', data: 'begun' })
    throw new Error('A secret cause')
  }
  const app = new App(aiSdkAgent(() => createUIMessageStream({ execute, onError: () => 'Out of credit.' })))
  const chat = app.tab()
  await chat.sendMessage({ text: 'go' })
  expect(chat.error.message).toBe('Out of credit.')
  await expectLines(chat, 'user: go', 'assistant: [data-status]|[error]')
})

test('metadata that the app changes and writes again is kept, and Stop cancels its stream', async () => {
  const messageMetadata = { count: 0 }
  const cancel = vi.fn()
  async function pull(stream) {
    await sleep(5)
    messageMetadata.count++
    stream.enqueue({ type: 'message-metadata', messageMetadata })
  }
  const chat = new App(aiSdkAgent(() => new ReadableStream({ pull, cancel }, { highWaterMark: 0 }))).tab()
  void chat.sendMessage({ text: 'go' })
  await expect.poll(() => chat.lastMessage?.metadata?.count).toBeGreaterThan(3)
  await chat.stop()
  await expect.poll(() => cancel).toHaveBeenCalledOnce()
})

test('a refused input is kept when its call and its error reach a tab apart', async () => {
  const { chat, emit } = await puppetTurn()
  emit({ type: 'tool_call', key: 'c', name: 'find', input: { n: 'one' }, details: { isInvalid: true } })
  await expectLines(chat, 'user: go', 'assistant: [tool-find input-available]')
  emit({ type: 'tool_result', key: 'c', content: [{ type: 'text', text: 'Not a number' }], isError: true })
  await expect
    .poll(() => chat.lastMessage.parts)
    .toMatchObject([{ [IS_7 ? 'input' : 'rawInput']: { n: 'one' }, errorText: 'Not a number' }])
})
