import { createAnthropic } from '@ai-sdk/anthropic'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { anthropic, inOrder, startModel } from '@inkfirst/lab'
import { createUIMessageStream, stepCountIs, streamText } from 'ai'
import { expect, test, vi } from 'vitest'
import { anyTool, App, KEY, lines } from './setup.ts'
import { sent } from './turns.ts'

const merging = (stream, settings) =>
  createUIMessageStream({ execute: ({ writer }) => writer.merge(stream), ...settings })
const onFinish = () => {}
const STREAMS = {
  'toUIMessageStream with onFinish': (result) => result.toUIMessageStream({ onFinish }),
  'createUIMessageStream with onFinish': (result) => merging(result.toUIMessageStream(), { onFinish }),
  'createUIMessageStream with onStepFinish': (result) => merging(result.toUIMessageStream(), { onStepFinish() {} }),
  'a merged stream with onFinish': (result) => merging(result.toUIMessageStream({ onFinish })),
}

/** A tab that has sent a message, to which the model calls each of the tools. */
async function start(tools, wrap) {
  const calls = Object.keys(tools).map((tool) => ({ tool, input: {} }))
  const server = await startModel(anthropic, inOrder([{ text: ['Sending'] }, ...calls], [{ text: ['Done'] }]))
  const model = createAnthropic({ baseURL: `${server.url}/v1`, apiKey: KEY })('claude-sonnet-4-5')
  const agent = aiSdkAgent((call) => {
    const { messages, abortSignal } = call
    return wrap(streamText({ model, tools, messages, abortSignal, stopWhen: stepCountIs(5) }), call)
  })
  const app = new App(agent)
  const chat = app.tab()
  return { app, server, chat, done: chat.sendMessage({ text: 'go' }) }
}

async function answer(chat, ...answers) {
  const asked = () => chat.lastMessage.parts.filter(({ state }) => state === 'approval-requested')
  await expect.poll(asked).toHaveLength(answers.length)
  for (const [index, { approval }] of asked().entries())
    await chat.addToolApprovalResponse({ id: approval.id, approved: answers[index] })
}

const outputs = (chat) => chat.lastMessage.parts.flatMap((part) => part.output ?? part.errorText ?? [])

test.each(Object.keys(STREAMS))('allowed calls run once and keep their results in %s', async (name) => {
  const ran = []
  const asking = (execute) => anyTool({ needsApproval: true, execute })
  const tools = {
    mail: asking(() => {
      ran.push('mail')
      return { id: 'mail-7' }
    }),
    slow: asking(async function* () {
      yield 'begun'
      await new Promise((resolve) => setTimeout(resolve, 50))
      ran.push('slow')
      yield 'slow-8'
    }),
    broken: asking(() => Promise.reject(new Error('No stamps'))),
    pay: asking(() => ran.push('pay')),
  }
  const { server, chat, done } = await start(tools, STREAMS[name])
  await answer(chat, true, true, true, false)
  await done
  expect([chat.error, ran, server.requests.length]).toEqual([undefined, ['mail', 'slow'], 2])
  expect(outputs(chat)).toEqual([{ id: 'mail-7' }, 'slow-8', expect.stringContaining('No stamps')])
  expect(lines(chat)[1]).toMatch(/output-denied\]\|Done$/)
  for (const words of ['mail-7', 'slow-8', 'No stamps', 'denied']) expect(sent(server.requests[1])).toContain(words)
})

test('with `originalMessages`, onFinish gets the whole reply under its id, once for each run', async () => {
  const saved = []
  const tools = {
    find: anyTool({ execute: () => ({ to: 'Oslo' }) }),
    mail: anyTool({ needsApproval: true, execute: () => 'mail-7' }),
  }
  const { chat, done } = await start(tools, (result, { originalMessages }) =>
    result.toUIMessageStream({ originalMessages, onFinish: ({ responseMessage }) => saved.push(responseMessage) }),
  )
  await answer(chat, true)
  await done
  expect(saved.map(({ id }) => id)).toEqual([chat.lastMessage.id, chat.lastMessage.id])
  expect(lines({ messages: [saved[1]] })).toEqual([lines(chat)[1]])
  expect(outputs({ lastMessage: saved[1] })).toEqual([{ to: 'Oslo' }, 'mail-7'])
})

test('a denial does not fail a stream with onFinish', async () => {
  const tools = { pay: anyTool({ needsApproval: true, execute: () => 'paid' }) }
  const { server, chat, done } = await start(tools, STREAMS['toUIMessageStream with onFinish'])
  await answer(chat, false)
  await done
  expect([lines(chat)[1], server.requests.length]).toEqual(['assistant: Sending|[tool-pay output-denied]|Done', 2])
})

test("a tool that ran keeps its result when the app's stream then fails", async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const transform = (chunk, next) => {
    if (chunk.type === 'tool-output-available') throw new Error('The app broke')
    next.enqueue(chunk)
  }
  const { app, done } = await start({ mail: anyTool({ execute: () => 'mail-7' }) }, (result) =>
    result.toUIMessageStream().pipeThrough(new TransformStream({ transform })),
  )
  await done
  expect(lines(await app.loaded())[1]).toBe('assistant: Sending|[tool-mail output-available]|[error]')
  expect(String(logged.mock.calls)).toContain('The app broke')
})
