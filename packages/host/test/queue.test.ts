import { expect, test } from 'vitest'
import { delta, done, puppetChat, spoil } from './setup.ts'

async function withTwoWaiting() {
  const setup = await puppetChat()
  await setup.begin('running', delta('a'))
  await setup.chat.send('first', 'first')
  await setup.chat.send('second', 'second')
  return setup
}

async function finishAll({ chat, agent }) {
  while ((await chat.read()).status !== 'idle') agent.session.emit(done)
}

test('sends wait in the journal, and run one at a time in order', async () => {
  const setup = await withTwoWaiting()
  expect(setup.agent.sent).toEqual(['running'])
  expect((await setup.chat.read()).queue).toEqual([
    { id: 'first', text: 'first' },
    { id: 'second', text: 'second' },
  ])
  await finishAll(setup)
  expect(setup.agent.sent).toEqual(['running', 'first', 'second'])
})

test('a waiting message can be edited, moved and withdrawn, and one that has run cannot', async () => {
  const setup = await withTwoWaiting()
  const { host, id } = setup.chat
  await setup.chat.send('third', 'third')
  await host.editWaiting(id, 'second', { text: 'edited' })
  await host.editWaiting(id, 'third', { index: 0 })
  expect((await host.withdraw(id, 'first')).text).toBe('first')
  await setup.chat.send('first', 'first')
  await setup.chat.send('second', 'second')
  await finishAll(setup)
  expect(setup.agent.sent).toEqual(['running', 'third', 'edited'])
  await expect(host.withdraw(id, 'third')).rejects.toMatchObject({ code: 'conflict' })
  await expect(host.editWaiting(id, 'unknown', { text: 'x' })).rejects.toMatchObject({ code: 'not_found' })
})

test.each(['Stop', 'a crash', 'a restart'])(
  'after %s both stay paused, a later send passes them, and each runs once',
  async (how) => {
    const setup = await withTwoWaiting()
    const { chat, agent, exchange } = setup
    await (how === 'Stop' ? chat.stop() : how === 'a crash' ? setup.crash() : chat.restart())
    expect((await chat.status('idle')).queue.map(({ held }) => held)).toEqual(['paused', 'paused'])
    expect((await exchange('later', 'ok')).queue).toHaveLength(2)
    await Promise.all([chat.host.resumeQueue(chat.id), chat.host.resumeQueue(chat.id)])
    await finishAll(setup)
    expect(agent.sent).toEqual(['running', 'later', 'first', 'second'])
  },
)

test('a second Stop holds a message that was sent after the first', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go')
  await Promise.all([chat.stop(), chat.send('between'), chat.stop()])
  expect((await chat.status('idle')).queue).toMatchObject([{ held: 'paused' }])
  expect(await chat.outline()).toEqual(['user: go', 'notice: stopped'])
  expect(agent.sent).toEqual(['go'])
})

test.each([
  ['its delivery', true],
  ['nothing', false],
])('a message whose user line is lost, with %s after it, never runs again', async (_, isAccepted) => {
  const { chat, agent, crash } = await withTwoWaiting()
  await chat.host.withdraw(chat.id, 'second')
  agent.session.emit(done)
  await chat.until(() => agent.sent.length === 2)
  if (isAccepted) agent.session.accept()
  await crash(spoil(/^\{"type":"user".*"send":"first"/))
  await chat.host.resumeQueue(chat.id)
  await chat.send('first', 'first')
  expect((await chat.status('idle')).queue).toMatchObject(isAccepted ? [] : [{ held: 'doubtful' }])
  expect(agent.sent).toEqual(['running', 'first'])
})

test('the 101st waiting message is refused', async () => {
  const { chat, begin } = await puppetChat()
  await begin('go')
  await Promise.all(Array.from({ length: 100 }, (_, n) => chat.send(`m${n}`)))
  await expect(chat.send('more')).rejects.toMatchObject({ code: 'too_large' })
})

test('an agent that rejects one message is not given all the others', async () => {
  const { chat, agent } = await withTwoWaiting()
  agent.session.emit(done)
  await chat.until(() => agent.sent.length === 2)
  agent.session.emit({ type: 'turn_end', outcome: 'error', text: 'not installed', rejected: true })
  expect((await chat.status('idle')).queue).toEqual([{ id: 'second', text: 'second', held: 'paused' }])
})
