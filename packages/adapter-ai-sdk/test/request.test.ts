import { readFileSync } from 'node:fs'
import { inspect } from 'node:util'
import { createAnthropic } from '@ai-sdk/anthropic'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { anthropic, inOrder, startModel } from '@inkfirst/lab'
import { stepCountIs, streamText } from 'ai'
import { expect, onTestFinished, test, vi } from 'vitest'
import { anyTool, App, expectLines, lines } from './setup.ts'

const KEY = 'sk-ant-q7Zx41LmP0vB9tYc3KdW8sHn'
const PAY = [{ tool: 'pay', input: {} }]

/** An app whose users bring their own keys. */
async function world(...replies) {
  const server = await startModel(anthropic, inOrder(...replies))
  const calls = []
  const execute = vi.fn(() => 'paid')
  const agent = aiSdkAgent(({ messages, abortSignal, chat, message, body, lost }) => {
    calls.push({ chat, message, body, lost })
    const model = createAnthropic({ baseURL: `${server.url}/v1`, apiKey: body.apiKey ?? 'none' })('claude-sonnet-4-5')
    const tools = { pay: anyTool({ needsApproval: true, execute }) }
    return streamText({ model, messages, abortSignal, tools, stopWhen: stepCountIs(5) })
  })
  return { app: new App(agent), server, calls, execute }
}

const asked = (chat) => expect.poll(() => lines(chat).at(-1)).toBe('assistant: [tool-pay approval-requested]')

test("the call gets the chat, the message and the body, and a body can't name another owner", async () => {
  const { app, calls } = await world([{ text: ['Your key is sk-', KEY.slice(3)] }])
  const chat = app.tab({ body: () => ({ apiKey: KEY, tone: 'dry' }) })
  await chat.sendMessage(
    { text: 'go', metadata: { tab: 1 } },
    { body: { tone: 'warm', id: 'x', metadata: { owner: 'u2' } } },
  )
  expect(calls).toEqual([
    {
      chat: { id: 'chat', metadata: { owner: 'u1' } },
      message: { id: chat.messages[0].id, metadata: { tab: 1 } },
      body: { apiKey: KEY, tone: 'warm', id: 'x', metadata: { owner: 'u2' } },
      lost: [],
    },
  ])
  expect(lines(chat)).toEqual(['user: go', 'assistant: Your key is [secret: apiKey]'])
  expect(readFileSync(app.journal.file, 'utf8')).not.toContain(KEY)
})

test("a regeneration takes its own body, or else the journal's, and an edit is a new message", async () => {
  const { app, calls } = await world()
  const chat = app.tab()
  await chat.sendMessage({ text: 'go', metadata: { tab: 1 } }, { body: { tone: 'dry' } })
  const { id } = chat.messages[0]
  await app.journal.restart()
  await chat.regenerate()
  await chat.regenerate({ body: { apiKey: KEY } })
  await chat.regenerate()
  await chat.sendMessage({ text: 'edited', messageId: id, metadata: { tab: 2 } }, { body: { tone: 'warm' } })
  expect(calls.map(({ message, body, lost }) => [message, body, lost])).toEqual([
    [{ id, metadata: { tab: 1 } }, { tone: 'dry' }, []],
    [{ id, metadata: { tab: 1 } }, { tone: 'dry' }, []],
    [{ id, metadata: { tab: 1 } }, { apiKey: KEY }, []],
    [{ id, metadata: { tab: 1 } }, { apiKey: '[secret: apiKey]' }, ['apiKey']],
    [{ id, metadata: { tab: 2 } }, { tone: 'warm' }, []],
  ])
})

test('an approval stays durable beside a key, and after a restart the call is told that the key is lost', async () => {
  const { app, calls, execute } = await world(PAY)
  const chat = app.tab()
  void chat.sendMessage({ text: 'go' }, { body: { apiKey: KEY, tone: 'dry' } })
  await asked(chat)
  await app.journal.restart()
  await chat.addToolApprovalResponse({ id: chat.lastMessage.parts.at(-1).approval.id, approved: true })
  await expectLines(chat, 'user: go', 'assistant: [tool-pay output-available]|ok')
  expect(calls.at(-1)).toEqual({ ...calls[0], body: { apiKey: '[secret: apiKey]', tone: 'dry' }, lost: ['apiKey'] })
  expect(execute).toHaveBeenCalledOnce()
})

test('an error that quotes the key is logged without it', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const agent = aiSdkAgent(
    ({ body, logError }) => {
      logError(new Error(`Trying ${String(body.apiKey)}`))
      throw new Error(`Bad key ${String(body.apiKey)}`)
    },
    { describeError: String },
  )
  const chat = new App(agent).tab()
  await chat.sendMessage({ text: 'go' }, { body: { apiKey: KEY } })
  expect(chat.error.message).toBe('Error: Bad key [secret: apiKey]')
  expect(logged.mock.calls).toMatchObject([
    [{ message: 'Trying [secret: apiKey]' }],
    [{ message: 'Bad key [secret: apiKey]' }],
  ])
  expect(inspect(logged.mock.calls)).not.toContain(KEY)
})

test.each(['its session', 'a restart'])(
  'typing past an approval, in or after %s, denies it and runs the message',
  async (when) => {
    const { app, server, execute } = await world(PAY)
    const chat = app.tab()
    const first = chat.sendMessage({ text: 'go' })
    await asked(chat)
    if (when === 'a restart') await app.journal.restart()
    await Promise.all([first, chat.sendMessage({ text: 'instead' })])
    for (const tab of [chat, await app.loaded()]) {
      await expectLines(tab, 'user: go', 'assistant: [tool-pay output-denied]', 'user: instead', 'assistant: ok')
      expect([tab.status, tab.error]).toEqual(['ready', undefined])
    }
    expect(server.requests).toHaveLength(2)
    expect(server.requests[1].said.slice(-2)).toMatchObject([
      { role: 'result', text: expect.stringContaining('not approved') },
      { role: 'user', text: 'instead' },
    ])
    expect(execute).not.toHaveBeenCalled()
  },
)

test("an approval brings back a key that a restart lost, and changes nothing else of the turn's body", async () => {
  const { app, calls } = await world(PAY)
  const chat = app.tab()
  const done = chat.sendMessage({ text: 'go' }, { body: { apiKey: KEY, tone: 'dry' } })
  await asked(chat)
  await app.journal.restart()
  const options = { body: { apiKey: KEY, tone: 'warm' } }
  await chat.addToolApprovalResponse({ id: chat.lastMessage.parts.at(-1).approval.id, approved: true, options })
  await done
  expect(calls.at(-1)).toMatchObject({ body: { apiKey: KEY, tone: 'dry' }, lost: [] })
  expect(app.journal.text()).not.toContain(KEY)
})
