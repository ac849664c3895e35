import { type LanguageModel, simulateReadableStream } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { mockReply, type Prompt, textOf } from './mock-reply'

type Streamed = Awaited<ReturnType<MockLanguageModelV3['doStream']>>
type Chunk = Streamed['stream'] extends ReadableStream<infer T> ? T : never
type Ending = Omit<Extract<Chunk, { type: 'finish' }>, 'type'>

/** Stands in for a model when there is no key. It streams scripted replies, and makes a title from the first words. */
export function mockModel(): LanguageModel {
  return new MockLanguageModelV3({
    doStream: async ({ prompt }) => ({
      stream: simulateReadableStream({ chunks: chunksFor(prompt), chunkDelayInMs: 30 }),
    }),
    async doGenerate({ prompt }) {
      const words = textOf(prompt.at(-1)).match(/[\p{L}\p{N}'@.]+/gu) ?? []
      const title = words.slice(0, 4).map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      return { content: [{ type: 'text', text: title.join(' ') }], warnings: [], ...ending(prompt, title.length) }
    },
  })
}

function chunksFor(prompt: Prompt): Chunk[] {
  const reply = mockReply(prompt)
  if (typeof reply !== 'string') {
    return [
      { type: 'tool-call', toolCallId: crypto.randomUUID(), toolName: reply.tool, input: JSON.stringify(reply.input) },
      { type: 'finish', ...ending(prompt, 10, 'tool-calls') },
    ]
  }
  const words = reply.split(/(?=\s)/)
  return [
    { type: 'text-start', id: 'text' },
    ...words.map((delta): Chunk => ({ type: 'text-delta', id: 'text', delta })),
    { type: 'text-end', id: 'text' },
    { type: 'finish', ...ending(prompt, words.length) },
  ]
}

/** It counts a word as a token. */
function ending(prompt: Prompt, output: number, reason: 'stop' | 'tool-calls' = 'stop'): Ending {
  const input = prompt.flatMap((message) => textOf(message).split(' ')).length
  return {
    finishReason: { unified: reason, raw: reason },
    usage: {
      inputTokens: { total: input, noCache: input, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: output, text: output, reasoning: 0 },
    },
  }
}
