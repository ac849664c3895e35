import { png, scratch, TestChat } from '@inkfirst/lab'
import { vi } from 'vitest'
import { agentWith, serve } from './providers.ts'
import { anyTool } from './setup.ts'

export const THOUGHT = { thinking: ['h', 'm'] }
export const say = (text) => ({ text: [text] })
export const call = (tool) => ({ tool, input: {} })
export const sent = (request) => JSON.stringify(request.body)
export const conversationOf = ({ body }) => body.messages ?? body.input ?? body.contents
export const long = (label, tokens) => `${label} ${'word '.repeat(tokens * 0.8)}`
export const screenshot = (height) =>
  anyTool({
    execute: vi.fn(() => png(1, height).toString('base64')),
    toModelOutput: ({ output }) => ({
      type: 'content',
      value: [{ type: 'image-data', data: output, mediaType: 'image/png' }],
    }),
  })

export async function chatOf(agent) {
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  let sends = 0
  const turn = async (message) => {
    await chat.host.send(chat.id, {
      id: `m${++sends}`,
      ...(Array.isArray(message) ? { content: message } : { text: message }),
    })
    return (await chat.host.settled(chat.id)).items.at(-1).text
  }
  const notices = async () => (await chat.read()).items.filter(({ kind }) => kind === 'notice').map(({ text }) => text)
  return { chat, turn, notices }
}

export async function start(provider, replies, { more = () => ({}), agent, ...options } = {}) {
  const { server, settings } = await serve(provider, replies, options)
  const calls = vi.fn(() => ({ ...settings, ...more() }))
  return { server, calls, ...(await chatOf(agentWith(calls, agent))) }
}
