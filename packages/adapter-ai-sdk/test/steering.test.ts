import { deferred } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { anyTool, App, expectLines, modelAgent } from './setup.ts'

const heard = ({ requests }) =>
  requests.map(({ said }) => said.flatMap(({ role, text }) => (role === 'user' ? text : [])))

test('a message that steers is heard after the running tool, once, and the rest of the turn is its reply', async () => {
  const slow = deferred()
  const tools = { look: anyTool({ execute: vi.fn(() => slow.promise) }) }
  const replies = [[{ thinking: ['Hm'] }, { tool: 'look', input: {} }], [{ text: ['Left'] }]]
  const { agent, server } = await modelAgent(replies, { tools }, { limits: { window: 100_000 } })
  const app = new App(agent)
  const chat = app.tab({ steer: true })
  const first = chat.sendMessage({ text: 'go' })
  await expect.poll(() => tools.look.execute).toHaveBeenCalled()
  const second = chat.sendMessage({ text: 'turn left' })
  await expect.poll(() => chat.lastMessage.metadata?.delivery).toBe('waiting')
  slow.resolve('seen')
  await Promise.all([first, second])
  await expectLines(
    chat,
    'user: go',
    'assistant: Hm|[tool-look output-available]',
    'user: turn left',
    'assistant: Left',
  )
  await chat.sendMessage({ text: 'more' })
  expect(heard(server)).toEqual([['go'], ['go', 'turn left'], ['go', 'turn left', 'more']])
  expect([
    app.journal.types().filter((type) => type === 'turn_end').length,
    tools.look.execute.mock.calls.length,
  ]).toEqual([2, 1])
  expect((await app.journal.read()).state.context).toEqual({ tokens: expect.any(Number), window: 100_000 })
})

test('one that comes during the last step gets a turn of its own', async () => {
  const wait = deferred()
  const { agent, server } = await modelAgent([[{ text: ['One'] }, { wait: wait.promise }]])
  const chat = new App(agent).tab({ steer: true })
  void chat.sendMessage({ text: 'go' })
  await expectLines(chat, 'user: go', 'assistant: One')
  const second = chat.sendMessage({ text: 'and' })
  await expect.poll(() => chat.lastMessage.metadata?.delivery).toBe('waiting')
  wait.resolve()
  await second
  expect(heard(server)).toEqual([['go'], ['go', 'and']])
})
