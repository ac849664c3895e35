import { aiSdkAgent, importChat } from '@inkfirst/adapter-ai-sdk'
import {
  createUIMessageStream,
  generateText,
  hasToolCall,
  type InferUITools,
  stepCountIs,
  streamText,
  tool,
  ToolLoopAgent,
  type UIMessage,
} from 'ai'
import { z } from 'zod'

const tools = {
  weather: tool({
    inputSchema: z.object({ city: z.string() }),
    needsApproval: true,
    execute: async ({ city }) => ({ city, degrees: 7 }),
    toModelOutput: ({ output }) => ({ type: 'text', value: `${output.degrees} degrees` }),
  }),
  locate: tool({ inputSchema: z.object({}), outputSchema: z.string() }),
}
type Message = UIMessage<{ model: string }, { status: string }, InferUITools<typeof tools>>

const stopWhen = [stepCountIs(5), hasToolCall('locate')]
const loop = new ToolLoopAgent({ model, tools, stopWhen })

export const agents = [
  aiSdkAgent(
    ({ messages, abortSignal, watch }) => streamText({ model, tools, messages, abortSignal, ...watch({ stopWhen }) }),
    {
      tools,
      summarize: ({ messages, abortSignal }) => generateText({ model, messages, abortSignal }),
    },
  ),
  aiSdkAgent(({ messages, abortSignal, watch }) => loop.stream({ messages, abortSignal, ...watch({ stopWhen }) })),
  aiSdkAgent(({ messages }) => streamText({ model, tools, messages }).toUIMessageStream<Message>()),
  aiSdkAgent(({ messages }) =>
    createUIMessageStream<Message>({
      execute({ writer }) {
        writer.write({ type: 'data-status', data: 'Looking' })
        writer.merge(streamText({ model, tools, messages }).toUIMessageStream())
      },
    }),
  ),
]

export const move = (messages: Message[]) => importChat(host, { id: 'chat', agent: 'agent', messages, tools })

// @ts-expect-error A promise of a whole text is no stream. This also fails if the types have decayed to `any`.
aiSdkAgent(({ messages }) => generateText({ model, messages }))
