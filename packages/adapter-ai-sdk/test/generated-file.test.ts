import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { simulateReadableStream, streamText } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { expect, test } from 'vitest'
import { App, PNG } from './setup.ts'

test('a file that the model makes is kept, and is a file part live and after a restart', async () => {
  const chunks = [{ type: 'file', mediaType: 'image/png', data: PNG }]
  const model = new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) })
  const app = new App(aiSdkAgent(({ messages, abortSignal }) => streamText({ model, messages, abortSignal })))
  const live = app.tab()
  await live.sendMessage({ text: 'Draw' })
  await app.journal.restart()
  const reloaded = app.tab()
  await reloaded.resumeStream()
  for (const { messages } of [live, reloaded])
    expect(messages.at(-1).parts).toContainEqual({
      type: 'file',
      mediaType: 'image/png',
      url: `data:image/png;base64,${PNG}`,
    })
})
