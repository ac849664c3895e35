import { createAnthropic } from '@ai-sdk/anthropic'
import { Chat } from '@ai-sdk/react'
import { aiSdkAgent, createChatRoute } from '@inkfirst/adapter-ai-sdk'
import { connectChat } from '@inkfirst/adapter-ai-sdk/transport'
import { anthropic, inOrder, Puppet, scratch, startModel, TestChat } from '@inkfirst/lab'
import * as sdk from 'ai'
import { stepCountIs, streamText, tool } from 'ai'
import { expect, onTestFinished } from 'vitest'
import { z } from 'zod'

export const IS_7 = 'registerTelemetry' in sdk
/** A tool's error as the SDK gives it to the model. */
export const toolError = (message, name = 'Error') => (IS_7 ? `${name}: ${message}` : message)
export const KEY = 'sk-dummy-0123456789'
export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
export const anyTool = (fields) => tool({ inputSchema: z.looseObject({}), ...fields })

/** An agent on the real Anthropic provider, which talks to a scripted model. */
export async function modelAgent(replies, { tools, ...settings } = {}, options = {}) {
  const server = await startModel(anthropic, Array.isArray(replies) ? inOrder(...replies) : replies)
  const provider = createAnthropic({ baseURL: `${server.url}/v1`, apiKey: KEY })
  const fixed = { tools, stopWhen: stepCountIs(5), maxRetries: 0, onError() {}, ...settings }
  const agent = aiSdkAgent(
    ({ messages, abortSignal, options: { model = 'claude-sonnet-4-5', systemPrompt } }) =>
      streamText({ model: provider(model), system: systemPrompt, messages, abortSignal, ...fixed }),
    { tools, ...options },
  )
  return { agent, server }
}

/** A route over a real host, with no chat yet, and the network between it and its tabs. */
export class App {
  bodies = []
  /** Stands between a tab and the route. */
  network = (request) => this.route(request)

  constructor(agent, options = {}, hostOptions = {}) {
    this.agents = { agent }
    this.journal = new TestChat(scratch(), { agents: this.agents, ...hostOptions })
    const authorize = ({ headers }) => headers.get('x-user') && { owner: headers.get('x-user') }
    this.route = (request) =>
      createChatRoute(this.journal.host, { agent: 'agent', cwd: this.journal.home, authorize, ...options })(request)
  }

  options(user = 'u1') {
    const fetch = async (url, init) => {
      if (init.body) this.bodies.push(JSON.parse(init.body))
      return this.network(new Request(url, init))
    }
    return { api: 'http://localhost/api/chat', headers: { 'x-user': user }, fetch }
  }

  tab(options = {}) {
    const chat = connectChat(Chat, { id: 'chat', ...this.options(), ...options })
    onTestFinished(chat.disconnect)
    return chat
  }

  /** Counts the bytes that tabs download from now on. */
  meter() {
    const meter = { bytes: 0 }
    this.network = async (request) => {
      const response = await this.route(request)
      const transform = (chunk, next) => {
        meter.bytes += chunk.length
        next.enqueue(chunk)
      }
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response)
    }
    return meter
  }

  async loaded(options = {}) {
    const chat = this.tab(options)
    await chat.resumeStream()
    return chat
  }
}

/** A tab whose message "go" is with a puppet. `done` resolves when its reply has ended. */
export async function puppetTurn(options) {
  const puppet = new Puppet()
  const app = new App(puppet)
  const chat = app.tab(options)
  const done = chat.sendMessage({ text: 'go' })
  await expect.poll(() => puppet.sent).toEqual(['go'])
  puppet.session.accept()
  // The tab has the answer to its send, and follows the reply.
  await expect.poll(() => chat.messages.length).toBe(2)
  return { puppet, app, chat, done, emit: (...events) => puppet.session.emit(...events) }
}

export const END = { type: 'turn_end', outcome: 'done' }

/** Each message as `role: its parts`. */
export function lines({ messages }) {
  const words = (part) => part.text ?? `[${part.data?.reason ?? [part.type, part.state].filter(Boolean).join(' ')}]`
  const isShown = ({ type }) => type !== 'step-start' && type !== 'custom'
  return messages.map(({ role, parts }) => `${role}: ${parts.filter(isShown).map(words).join('|')}`)
}

export const expectLines = (chat, ...expected) => expect.poll(() => lines(chat)).toEqual(expected)
