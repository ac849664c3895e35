import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { readUIMessageStream, simulateReadableStream, streamText } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { expect, test } from 'vitest'
import { anyTool, App, lines } from './setup.ts'

test.each([
  ['an unknown tool', 'nope'],
  ['a known tool with a broken input', 'known'],
])('a call of %s has the part type that the SDK gives it', async (_, toolName) => {
  const chunks = [
    { type: 'tool-call', toolCallId: 'c', toolName, input: '{' },
    { type: 'finish', finishReason: { unified: 'tool-calls' }, usage: { inputTokens: {}, outputTokens: {} } },
  ]
  const model = new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) })
  const call = (settings) => streamText({ model, tools: { known: anyTool({}) }, ...settings })
  let own
  for await (own of readUIMessageStream({ stream: call({ prompt: 'go' }).toUIMessageStream() }));

  const app = new App(aiSdkAgent(({ messages, abortSignal }) => call({ messages, abortSignal })))
  const chat = app.tab()
  await chat.sendMessage({ text: 'go' })
  for (const tab of [chat, await app.loaded()]) expect(lines(tab).slice(1)).toEqual(lines({ messages: [own] }))
})
