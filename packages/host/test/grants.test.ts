import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { approval, done, puppetChat, spoil } from './setup.ts'
import { granted } from './granted.ts'

const update =
  (changes) =>
  ({ chat }) =>
    chat.host.update(chat.id, changes)
const emit =
  (event) =>
  async ({ agent }) =>
    agent.session.emit(event)

test.each([
  ['a revoke', ({ chat, prompt }) => chat.host.revoke(chat.id, prompt)],
  ['a rewind past it', ({ chat, items }) => chat.host.rewind(chat.id, items[2].id)],
  ['a rewind to its prompt', ({ chat, prompt }) => chat.host.rewind(chat.id, prompt)],
  ['a clear', ({ chat }) => chat.host.clear(chat.id)],
  ['another folder', ({ chat }) => chat.host.update(chat.id, { cwd: scratch() })],
  ['another agent', update({ agent: 'other' })],
  ['another mode', update({ options: { permissionMode: 'plan' } })],
  ['no mode', update({ options: {} })],
  ['another owner', update({ metadata: { owner: 'b' } })],
  ['a mode that the program changed', emit({ type: 'changed', permissionMode: 'plan' })],
  ['a mode that the program reports', emit({ type: 'in_force', permissionMode: 'plan' })],
  ['a lost line', ({ crash }) => crash(spoil(/"three"/))],
])('%s ends a grant, also after a restart', async (_, end) => {
  const setup = await granted()
  const { chat, prompt, isAsked } = setup
  expect(await chat.host.grants(chat.id)).toEqual([{ id: prompt, scope: 'tests' }])
  await end(setup)
  expect((await chat.read()).grants).toEqual([])
  await chat.restart()
  expect(await isAsked()).toBe(true)
})

test.each([
  ['a new title', update({ title: 'New', archived: true })],
  ['another model', update({ options: { permissionMode: 'ask', model: 'big' } })],
  [
    'the same settings again',
    ({ chat }) => update({ agent: 'agent', cwd: chat.home, metadata: { owner: 'a' } })({ chat }),
  ],
  ['a rewind of later turns', ({ chat, items }) => chat.host.rewind(chat.id, items.at(-2).id)],
  ['a Stop', ({ chat }) => chat.stop()],
])('a grant outlasts %s', async (_, act) => {
  const setup = await granted()
  await act(setup)
  expect(await setup.isAsked()).toBe(false)
})

test('going back to the mode of a grant does not bring it back, and a person can give it again', async () => {
  const { chat, agent, isAsked } = await granted()
  for (const permissionMode of ['plan', 'ask']) await chat.host.update(chat.id, { options: { permissionMode } })
  expect(await isAsked()).toBe(true)
  const { id } = await chat.prompt()
  await chat.host.answer(chat.id, id, { decision: 'allow', forChat: true })
  agent.session.emit(done)
  await chat.restart()
  expect([await chat.host.grants(chat.id), await isAsked()]).toEqual([[{ id, scope: 'tests' }], false])
})

test('a fork has no grants, and takes none from its source', async () => {
  const { chat, isAsked } = await granted()
  const fork = await chat.host.fork(chat.id)
  expect([await isAsked(fork.id), await isAsked()]).toEqual([true, false])
})

test('a revoke holds in the running turn, can be repeated, and names a grant that is unknown', async () => {
  const { chat, agent, prompt, isAsked } = await granted()
  expect(await isAsked()).toBe(false)
  await Promise.all([chat.host.revoke(chat.id, prompt), chat.host.revoke(chat.id, prompt)])
  agent.session.emit(approval('next', 'tests'))
  expect((await chat.prompt()).key).toBe('next')
  expect(chat.types().filter((type) => type === 'revoke')).toHaveLength(1)
  await expect(chat.host.revoke(chat.id, 1)).rejects.toMatchObject({ code: 'not_found' })
})

test('a prompt with no scope goes to a person, however often it was allowed', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', approval('first'))
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow', forChat: true })
  agent.session.emit(approval('second'))
  expect([(await chat.prompt()).key, (await chat.read()).grants]).toEqual(['second', []])
})

test('what the program changes is kept for the next session, and does not end this one', async () => {
  const { chat, agent, begin, exchange } = await puppetChat()
  await chat.host.update(chat.id, { options: { permissionMode: 'plan', systemPrompt: 'Be brief.' } })
  await begin(
    'one',
    { type: 'in_force', model: 'small' },
    { type: 'changed', permissionMode: 'ask', title: 'Named' },
    done,
  )
  const { title, state } = await exchange('two', 'b')
  expect([title, state.inForce, agent.sessions.length]).toEqual(['Named', { model: 'small', permissionMode: 'ask' }, 1])
  await chat.restart()
  await begin('three')
  expect(agent.session.context.options).toEqual({ permissionMode: 'ask', systemPrompt: 'Be brief.' })
})
