import { writesLanded } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { approval, delta, done, puppetChat } from './setup.ts'

/** The hint that a page gets when it is reloaded. */
async function hintOf({ host, id }) {
  const updates = []
  for await (const update of await host.follow(id, { live: false })) updates.push(update)
  return updates.at(-1).hint?.text
}

async function working() {
  const setup = await puppetChat({ leaseMs: 3_600_000 }) // The clock jumps, and the lease must outlast that.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
  onTestFinished(() => void vi.useRealTimers())
  await setup.chat.send('go')
  setup.agent.session.accept()
  await setup.chat.read()
  return setup
}

test('a hint is there after a reload, until the next entry', async () => {
  const { chat, agent } = await working()
  agent.session.context.sink.hint({ text: 'Retrying' })
  expect(await hintOf(chat)).toBe('Retrying')
  agent.session.emit(delta('a'))
  await writesLanded()
  expect(await hintOf(chat)).toBeUndefined()
})

test('a chat says how long its agent has been silent, beside why it is retrying', async () => {
  const { chat, agent } = await working()
  vi.advanceTimersByTime(10_000)
  agent.session.emit(delta('a'))
  await writesLanded()
  vi.advanceTimersByTime(10_000)
  expect(await hintOf(chat)).toBeUndefined()
  vi.advanceTimersByTime(10_000)
  expect(await hintOf(chat)).toBe('Nothing heard from the agent for 20 seconds.')
  agent.session.context.sink.hint({ text: 'The API is overloaded' })
  vi.advanceTimersByTime(180_000)
  expect(await hintOf(chat)).toBe('The API is overloaded. Nothing heard from the agent for 3 minutes.')
})

test.each([
  ['waits for a person', approval('ask')],
  ['is idle', done],
])('a chat that %s is not called silent', async (_, event) => {
  const { chat, agent } = await working()
  agent.session.emit(event)
  await chat.read()
  vi.advanceTimersByTime(60_000)
  expect(await hintOf(chat)).toBeUndefined()
})
