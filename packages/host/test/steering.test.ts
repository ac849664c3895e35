import { generatorAgent } from '@inkfirst/core'
import { deferred, imageBlock, Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'

const END = { type: 'turn_end', outcome: 'done', resume: 'token' }
const heard = (send) => ({ type: 'steered', send })
const queueOf = async (chat) => (await chat.read()).queue.map(({ id, steer, held }) => [id, steer ? 'steer' : held])

async function start(abilities = { steers: true }) {
  const agent = Object.assign(new Puppet(), { isCommand: (text) => text.startsWith('/') }, abilities)
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  agent.session.accept()
  const steer = (id, more = { text: id }) => chat.host.send(chat.id, { id, ...more, steer: true })
  const given = (...ids) => expect.poll(() => agent.session.steers.map(([id]) => id)).toEqual(ids)
  return { chat, agent, steer, given, emit: (...events) => agent.session.emit(...events) }
}

test('a steering message is journalled first, given once, and has the place where it was heard', async () => {
  const { chat, agent, steer, given, emit } = await start()
  emit({ type: 'tool_call', key: 'c', name: 'look', input: {} })
  const content = [imageBlock(), { type: 'text', text: 'left' }]
  await steer('left', { content, metadata: { by: 'key' } })
  await steer('left', { content, metadata: { by: 'key' } })
  await given('left')
  const { turn } = (await chat.read()).state
  expect(await queueOf(chat)).toEqual([['left', 'steer']])
  emit({ type: 'tool_result', key: 'c', content: [{ type: 'text', text: 'seen' }] }, heard('left'))
  emit({ type: 'text', text: 'Turning' }, END)
  await steer('left', { content })
  await chat.restart()

  const { items, state } = await chat.read()
  expect(items.map(({ text }) => text)).toEqual(['go', 'seen', 'left', 'Turning'])
  expect(items[2]).toMatchObject({
    steered: true,
    delivery: 'accepted',
    attachments: [imageBlock()],
    metadata: { by: 'key' },
  })
  expect([state.turn, state.queue, state.session.resume, agent.sent]).toEqual([turn, [], 'token', ['go']])
  const history = await (await chat.host.export(chat.id)).history()
  expect(history.flatMap(({ content }) => content.map(({ type }) => type))).toEqual([
    'text',
    'tool_use',
    'tool_result',
    'image',
    'text',
    'text',
  ])
  const fork = await chat.host.read((await chat.host.fork(chat.id)).id)
  expect([fork.status, fork.items[2].steered]).toEqual(['idle', true])
})

test('a message that was not heard runs next as any other, and a Stop holds it', async () => {
  const { chat, agent, steer, given, emit } = await start()
  await chat.send('later', 'later')
  await steer('first')
  await given('first')
  emit(END)
  await expect.poll(() => agent.sent).toEqual(['go', 'first'])
  agent.session.accept()
  await steer('second')
  await given('first', 'second')
  const { session } = agent
  session.onInterrupt = async () => session.emit(heard('second'), END)
  await chat.stop()
  const { state } = await chat.status('idle')
  expect(await queueOf(chat)).toEqual([
    ['second', 'paused'],
    ['later', 'paused'],
  ])
  expect([await chat.outline(), state.session]).toEqual([['user: go', 'user: first', 'notice: stopped'], null])
})

test('a waiting message is promoted, and can then no longer be changed', async () => {
  const { chat, given, emit } = await start()
  for (const id of ['a', 'b', 'c']) await chat.send(id, id)
  for (const id of ['c', 'b', 'b']) await chat.host.editWaiting(chat.id, id, { steer: true })
  await given('c', 'b')
  for (const change of [chat.host.withdraw(chat.id, 'b'), chat.host.editWaiting(chat.id, 'b', { text: 'x' })])
    await expect(change).rejects.toMatchObject({ code: 'conflict' })
  emit(heard('c'), heard('b'))
  await expect.poll(() => chat.outline()).toEqual(['user: go', 'user: c', 'user: b'])
  await chat.stop()
  await chat.status('idle')
  await expect(chat.host.editWaiting(chat.id, 'a', { steer: true })).rejects.toMatchObject({ code: 'conflict' })
})

test.each([
  ['an agent that is not steered', {}, 'words'],
  ['a command', { steers: true }, '/compact'],
])('with %s the message waits, and is refused a promotion', async (_, abilities, text) => {
  const { chat, agent, steer } = await start(abilities)
  await steer('m', { text })
  await expect(chat.host.editWaiting(chat.id, 'm', { steer: true })).rejects.toMatchObject({ code: 'unsupported' })
  expect([await queueOf(chat), agent.session.steers]).toEqual([[['m', undefined]], []])
})

test('in an idle chat it opens a turn, and one sent in the same tick comes after that', async () => {
  const { chat, agent, steer, given, emit } = await start()
  emit(END)
  await chat.status('idle')
  await Promise.all([steer('a'), steer('b')])
  await given('b')
  expect(agent.sent).toEqual(['go', 'a'])
})

test('a session that claims to have heard what it was never given is not resumed', async () => {
  const { chat, emit } = await start()
  emit(heard('made up'), END)
  expect([(await chat.status('idle')).state.session, await chat.outline()]).toEqual([null, ['user: go']])
})

test('a message that waits to be heard goes with its turn to the next host', async () => {
  const { chat, agent, steer, given, emit } = await start({ steers: true, continues: 'handover' })
  await steer('left')
  await chat.handOver()
  await expect.poll(() => agent.sessions).toHaveLength(2)
  await given('left')
  emit(heard('left'), END)
  await chat.status('idle')
  expect([await chat.outline(), agent.sent]).toEqual([['user: go', 'user: left'], ['go']])
})

test('a generator hears between its steps, and its history then has the message', async () => {
  const step = deferred()
  const agent = generatorAgent(
    'A',
    async function* ({ hear, isSteered, refit }) {
      yield 'One'
      await step.promise
      while (!isSteered()) await new Promise(setImmediate)
      const [[{ text }]] = hear()
      yield `${text}, after ${(await refit()).map(({ role }) => role).join()}`
    },
    { steers: true },
  )
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  await chat.host.send(chat.id, { id: 's', text: 'left', steer: true })
  step.resolve()
  await chat.status('idle')
  expect(await chat.outline()).toEqual(['user: go', 'text: One', 'user: left', 'text: left, after user,assistant,user'])
})

test('a message can be withdrawn from a turn that waits with no session', async () => {
  const { chat, steer, emit } = await start({ steers: true, continues: 'handover' })
  emit({ type: 'prompt', key: 'p', durable: true, prompt: { kind: 'approval', text: 'Run?', tool: 'sh', input: {} } })
  await chat.restart()
  await steer('left')
  expect(await chat.host.withdraw(chat.id, 'left')).toMatchObject({ text: 'left' })
})
