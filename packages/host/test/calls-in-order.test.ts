import { createHost } from '@inkfirst/host'
import { fillDiskAt, imageBlock, Puppet, scratch, storeAt, storedIds, TestChat } from '@inkfirst/lab'
import { describe, expect, test, vi } from 'vitest'
import { delta, puppetChat } from './setup.ts'

const codeOf = (call) =>
  call.then(
    () => 'ok',
    (error) => error.code,
  )
const message = { id: 'late', text: 'late' }

/** An idle chat of the owner "a", with a turn behind it and a paused message that has an image. */
async function quietChat() {
  const setup = await puppetChat()
  const { chat, begin } = setup
  await chat.host.update(chat.id, { metadata: { owner: 'a' } })
  await begin('one')
  await chat.host.send(chat.id, { id: 'paused', content: [imageBlock()] })
  await chat.stop()
  const { items } = await chat.status('idle')
  return { ...setup, first: items[0].id }
}

describe.each(['open', 'closed'])('on a chat that is %s, a Stop in the same tick', (how) => {
  test.each([
    ['a scoped send', (host, id) => host.within({ owner: 'a' }).send(id, message)],
    ['a rewind with a message', (host, id, first) => host.rewind(id, first, message)],
    ['a scoped rewind', (host, id, first) => host.within({ owner: 'a' }).rewind(id, first, message)],
    ['a send behind a withdrawal', (host, id) => Promise.all([host.withdraw(id, 'paused'), host.send(id, message)])],
    ['a resumed message with an image', (host, id) => host.resumeQueue(id)],
    ['a scoped goal', (host, id) => host.within({ owner: 'a' }).setGoal(id, 'late')],
  ])('ends the turn of %s', async (_, start) => {
    const { chat, agent, first } = await quietChat()
    if (how === 'closed') await chat.restart()
    await Promise.all([start(chat.host, chat.id, first), chat.stop()])
    await chat.status('idle')
    await chat.restart()
    expect(agent.sessions.flatMap(({ sent, goals }) => [...sent, ...goals])).toEqual(['one'])
  })

  test('spares a send that was made after it', async () => {
    const { chat, agent, first } = await quietChat()
    if (how === 'closed') await chat.restart()
    await Promise.all([chat.host.rewind(chat.id, first, message), chat.stop(), chat.send('after')])
    await chat.until(() => agent.sent.includes('after'))
    expect([agent.sent, agent.session.interrupts]).toEqual([['one', 'after'], 0])
  })
})

test('a create, a send and a Stop need no await between them', async () => {
  const { chat, agent } = await puppetChat()
  const { host } = chat
  await Promise.all([host.create({ id: 'new', agent: 'agent' }), host.send('new', message), host.stop('new')])
  expect([(await host.settled('new')).items[0].delivery, agent.sent]).toEqual(['withdrawn', []])
})

test.each(['alone', 'behind a send'])('a Stop through a second host ends the turn, %s', async (how) => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', delta('a'))
  const second = new TestChat(chat.home, { agents: { agent: new Puppet() } })
  const calls = [...(how === 'alone' ? [] : [second.send('more')]), second.stop()]
  expect(new Set(await Promise.all(calls.map(codeOf)))).toEqual(new Set(['ok']))
  expect(agent.session.interrupts).toBe(1)
  expect((await second.status('idle')).queue).toMatchObject(how === 'alone' ? [] : [{ held: 'paused' }])
  expect(agent.sent).toEqual(['go'])
})

test('a Stop on a chat with no owner is journalled, and keeps no lock', async () => {
  const { chat, begin, crash } = await puppetChat({ takeOver: false })
  await begin('go', delta('a'))
  await chat.send('waiting')
  await crash()
  await chat.stop()
  const second = new TestChat(chat.home, { agents: { agent: new Puppet() } })
  expect(await second.outline()).toEqual(['user: go', 'text: a (stopped)', 'notice: stopped'])
  expect((await second.read()).queue).toMatchObject([{ held: 'paused' }])
})

test.each(['open', 'closed'])('every call that races the delete of a chat that is %s finds no chat', async (how) => {
  const { chat, first } = await quietChat()
  if (how === 'closed') await chat.restart()
  const { host, id } = chat
  const calls = () => [
    host.send(id, message),
    host.stop(id),
    host.remove(id),
    host.update(id, {}),
    host.rewind(id, first),
    host.fork(id),
    host.export(id),
  ]
  const removed = host.remove(id)
  const raced = calls().map(codeOf)
  await new Promise((resolve) => setImmediate(resolve))
  raced.push(...[...calls(), host.read(id), host.follow(id)].map(codeOf))
  await removed
  expect(new Set(await Promise.all(raced))).toEqual(new Set(['not_found']))
  expect(await storedIds(chat.home)).toEqual([])
})

test('a delete has each agent erase the sessions that the chat started, and keeps the chat if that fails', async () => {
  const { chat, agent, other, begin } = await puppetChat()
  other.forget = vi.fn()
  agent.forget = vi.fn().mockRejectedValueOnce(new Error('It is busy'))
  await begin('one', { type: 'session', id: 'first' })
  await chat.stop()
  await chat.host.rewind(chat.id, (await chat.status('idle')).items[0].id)
  await begin('two', { type: 'session', id: 'second' })
  await chat.host.remove((await chat.host.fork(chat.id)).id)
  await expect(chat.host.remove(chat.id)).rejects.toThrow('It is busy')
  await chat.host.remove(chat.id)
  expect(agent.forget.mock.calls).toEqual(Array(2).fill([['first', 'second']]))
  expect([other.forget.mock.calls, (await storedIds(chat.home)).includes(chat.id)]).toEqual([[], false])
})

test('a delete through a second host has the owner end the agent, and then erase its session', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', { type: 'session', id: 'live' })
  agent.forget = vi.fn(async () => expect(agent.session.isKilled).toBe(true))
  await new TestChat(chat.home, { agents: { agent: new Puppet() } }).host.remove(chat.id)
  expect(agent.forget.mock.calls).toEqual([[['live']]])
  expect(await codeOf(chat.read())).toBe('not_found')
})

test('a send that creates its chat leaves none if it is refused, and spares one that was there', async () => {
  const { chat } = await puppetChat()
  const send = (id, text) => codeOf(chat.host.send(id, { id: text, text }, { create: { agent: 'agent' } }))
  const makeRoom = fillDiskAt(/"full"/)
  expect([await send('new', ' '), await send('new', 'full')]).toEqual(['invalid_input', 'write_failed'])
  makeRoom()
  expect(await storedIds(chat.home)).toEqual(['chat'])
  expect(await Promise.all([send('new', 'a'), send('new', 'b'), send('chat', ' ')])).toEqual([
    'ok',
    'ok',
    'invalid_input',
  ])
  expect(await chat.host.read('new')).toMatchObject({ items: [{ text: 'a' }], queue: [{ text: 'b' }] })
  expect(await storedIds(chat.home)).toContain(chat.id)
})

test('with `idleMs: Infinity` a quiet chat stays open, and a negative time is refused', async () => {
  const { agent, exchange } = await puppetChat({ idleMs: Infinity })
  await exchange('one', 'a')
  await new Promise((resolve) => setTimeout(resolve, 30))
  expect(agent.session.interrupts).toBe(0)
  for (const idleMs of [-1, NaN])
    expect(() => createHost({ store: storeAt(scratch()), agents: {}, idleMs })).toThrow(/`idleMs` must be/)
})
