import { readFileSync } from 'node:fs'
import { textContent } from '@inkfirst/core'
import { deferred, inOrder, lastInput, type Step } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { Connection } from '../src/agent/connection.ts'
import { bareSession, codexChat, codexWorld, heard, itemsOf, rolloutsIn, run, say } from './world.ts'

const complete: Step = { tool: 'goals.update_goal', input: { status: 'complete' } }
const recorded = (env: Record<string, string>) => readFileSync(rolloutsIn(env)[0]!, 'utf8')

test('a goal runs turns that nobody sent, until Codex completes it', async () => {
  const { chat } = await codexChat(inOrder([say('one')], [say('two')], [complete], [say('done')]))
  await chat.host.setGoal(chat.id, 'Count')
  const { state } = await chat.status('idle')
  expect(await chat.outline()).toEqual(['text: one', 'text: two', 'tool: update_goal', 'text: done'])
  expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(3)
  expect(state.settings.goal).toBeNull()
})

test('a new goal replaces the old in the running turn', async () => {
  const afterwards = inOrder([complete], [say('done')])
  // The model works on until it hears of the new goal.
  const { chat } = await codexChat((request) =>
    JSON.stringify(request.said).includes('New aim') ? afterwards(request) : [say('one'), run('sleep 0.2')],
  )
  await chat.host.setGoal(chat.id, 'Old aim')
  await chat.shows('text: one')
  await chat.host.setGoal(chat.id, 'New aim')
  await chat.status('idle')
  expect((await chat.outline()).slice(-2)).toEqual(['tool: update_goal', 'text: done'])
  expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(1)
})

test('clearing a goal lets its turn end, and starts no other', async () => {
  const release = deferred()
  const { chat, env } = await codexChat(inOrder([say('one'), { wait: release.promise }]))
  await chat.host.setGoal(chat.id, 'Count')
  await chat.shows('text: one')
  await chat.host.setGoal(chat.id, null)
  await expect.poll(() => recorded(env)).toMatch(/User cleared/)
  release.resolve()
  await chat.status('idle')
  await chat.turn('after')
  expect(await chat.outline()).toEqual(['text: one', 'user: after', 'text: ok'])
})

test('Stop ends a goal for good', async () => {
  const { chat, model } = await codexChat(inOrder([say('one')], ['hang']))
  await chat.host.setGoal(chat.id, 'Count')
  await expect.poll(() => model.requests).toHaveLength(2)
  await chat.stop()
  await chat.status('idle')
  await chat.turn('after')
  await chat.restart()
  await chat.turn('again')
  expect(model.requests.slice(2).map((request) => lastInput(request)?.text)).toEqual(['after', 'again'])
})

test('a resumed thread does not take up the goal that a kill left active', async () => {
  const { agent, home, model } = await codexWorld(inOrder(['hang']))
  const first = bareSession(agent, home)
  first.session.setGoal!('Count')
  await expect.poll(() => model.requests).toHaveLength(1)
  await first.end()
  const { thread_id, turn_id } = model.requests[0]!.body.client_metadata as Record<string, string>

  const second = bareSession(agent, home, `${thread_id} ${turn_id}`)
  await expect
    .poll(() => second.events)
    .toEqual([{ type: 'session', id: thread_id }, expect.objectContaining({ type: 'in_force' })])
  model.script = inOrder([{ tool: 'goals.get_goal', input: {} }])
  second.session.send('a', textContent('hi'))
  await expect.poll(second.ends).toHaveLength(1)
  expect(heard(model).at(-1)).toContain('"goal":null')
})

test('a send that meets a turn of the goal is accepted and answered once', async () => {
  const release = deferred()
  const { agent, home, model } = await codexWorld(inOrder([say('one'), { wait: release.promise }], [complete]))
  const request = vi.spyOn(Connection.prototype, 'request')
  const { session, types, ends } = bareSession(agent, home)
  session.setGoal!('Count')
  await expect.poll(types).toContain('text')
  session.send('a', textContent('hi'))
  await request.mock.results.at(-1)!.value
  release.resolve()
  await expect.poll(ends).toMatchObject([{ outcome: 'done', resume: expect.any(String) }])
  expect(types().filter((type) => /accepted|goal_end|turn_end/.test(type))).toEqual([
    'accepted',
    'goal_end',
    'turn_end',
  ])
  expect(heard(model).filter((line) => line === 'user: hi')).toHaveLength(1)
})

test('messages and /compact all run, in order, while a goal loops', async () => {
  const { chat, model } = await codexChat((request) => {
    const said = request.said.filter(({ role }) => role === 'user').at(-1)?.text
    return said === 'last' && !request.said.some(({ role }) => role === 'call') ? [complete] : [say('working')]
  })
  await chat.host.setGoal(chat.id, 'Count')
  await chat.shows('text: working')
  for (const text of ['first', '/compact', 'last']) await chat.send(text)
  const { items } = await chat.status('idle')
  expect(items.filter((item) => 'delivery' in item)).toMatchObject(
    ['first', '/compact', 'last'].map((text) => ({ text, delivery: 'accepted' })),
  )
  expect(await chat.outline()).toContain('notice: compaction')
  expect(heard(model).filter((line) => /^user: (first|last)$/.test(line))).toEqual(['user: first', 'user: last'])
})

test('a goal whose turn fails is dropped', async () => {
  const { chat } = await codexChat(() => [{ status: 400, message: 'No' }])
  await chat.host.setGoal(chat.id, 'Count')
  await chat.status('idle')
  expect((await itemsOf(chat, 'notice')).map(({ text }) => text)).toContain(
    'Codex dropped the goal, since it is blocked.',
  )
})

test.each([
  { where: 'goals are turned off', setup: { settings: 'features.goals = false' } },
  { where: 'the chat is in plan mode', setup: { permissionMode: 'plan' } },
])('a goal ends with a notice where $where', async ({ setup }) => {
  const { chat } = await codexChat(undefined, setup)
  await chat.host.setGoal(chat.id, 'Count')
  await chat.status('idle')
  expect(await itemsOf(chat, 'notice')).toMatchObject([{ text: expect.stringMatching(/^The goal was not set\. \w/) }])
})
