import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { deferred, inOrder } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { codexChat, FREE, heard, itemsOf, loseThreads, patch, run, say } from './world.ts'

const PLAN = `${FREE} plan`
const ASK_FIRST = 'untrusted workspace-write'
const propose = (plan: string) => say('<proposed_plan>\n', `${plan}\n`, '</proposed_plan>')
const proposed = (plan: string) => `assistant: <proposed_plan>\n${plan}\n</proposed_plan>`
const isPlanning = ({ said }) =>
  said.findLast(({ text }) => text.startsWith('<collaboration_mode>'))?.text.includes('# Plan')

test('plan mode changes no file, and asks for no leave to', async () => {
  const escalated = run('touch c', { sandbox_permissions: 'require_escalated', justification: 'To write' })
  const script = inOrder([run('touch a')], [patch('*** Add File: b\n+b')], [escalated])
  const { chat, home } = await codexChat(script, { permissionMode: PLAN })
  const { state } = await chat.turn('go')
  expect(['a', 'b', 'c'].filter((name) => existsSync(join(home, name)))).toEqual([])
  expect((await itemsOf(chat, 'tool')).map(({ status }) => status)).toEqual(['error', 'error', 'error'])
  expect(state.inForce.permissionMode).toBe('plan')
})

test('a plan is an approval, and allowing it carries it out in the same turn, asking first', async () => {
  const { chat, model, home } = await codexChat(inOrder([propose('# Paint')], [patch('*** Add File: painted\n+red')]))
  await chat.host.update(chat.id, { options: { permissionMode: 'plan' } })
  await chat.send('go')
  const { id, prompt } = await chat.prompt()
  expect(prompt).toMatchObject({ kind: 'approval', plan: '# Paint', text: expect.stringContaining('"Ask first"') })
  expect(prompt).not.toHaveProperty('scope')
  await chat.host.answer(chat.id, id, { decision: 'allow' })
  await expect.poll(async () => (await chat.prompt()).id).not.toBe(id)
  expect(existsSync(join(home, 'painted'))).toBe(false)
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
  const { state } = await chat.status('idle')
  expect(existsSync(join(home, 'painted'))).toBe(true)
  expect(heard(model, 1)).toEqual(['user: go', proposed('# Paint'), expect.stringMatching(/^user: The user approved/)])
  expect(model.requests.map((request) => Boolean(isPlanning(request)))).toEqual([true, false, false])
  const mode = { permissionMode: ASK_FIRST }
  expect([state.settings.options, state.inForce]).toMatchObject([mode, mode])
  expect(await itemsOf(chat, 'notice')).toMatchObject([{ changed: mode }])
  expect((await itemsOf(chat, 'text')).map(({ text }) => text)).toEqual(['ok'])
  expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(1)
})

test.each([
  [PLAN, ASK_FIRST],
  ['never read-only', 'never read-only'],
  [FREE, FREE],
])('with the mode changed to "%s" during the approval, the plan is carried out in "%s"', async (chosen, expected) => {
  const { chat } = await codexChat(inOrder([propose('Paint')]), { permissionMode: 'plan' })
  await chat.send('go')
  const { id } = await chat.prompt()
  await chat.host.update(chat.id, { options: { permissionMode: chosen } })
  await chat.host.answer(chat.id, id, { decision: 'allow' })
  const { state } = await chat.status('idle')
  expect([state.settings.options.permissionMode, state.inForce.permissionMode]).toEqual([expected, expected])
})

test('denying a plan goes on planning with the reason, which a new thread knows too', async () => {
  const { chat, model, env } = await codexChat(inOrder([propose('Red')], [propose('Green')]), { permissionMode: PLAN })
  await chat.send('go')
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'deny', reason: 'Not red' })
  await expect.poll(async () => (await chat.prompt()).prompt).toMatchObject({ plan: 'Green' })
  const said = ['user: go', proposed('Red'), expect.stringMatching(/^user: The user did not approve.*\nNot red$/)]
  expect(heard(model)).toEqual(said)
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'deny' })
  await chat.status('idle')
  await loseThreads(chat, env)
  await chat.turn('next')
  expect(heard(model).slice(0, 4)).toEqual([...said, proposed('Green')])
  expect(model.requests.every(isPlanning)).toBe(true)
})

test('a Stop at the approval leaves the chat in plan mode', async () => {
  const { chat, model } = await codexChat(inOrder([propose('Red')]), { permissionMode: PLAN })
  await chat.send('go')
  await chat.prompt()
  await chat.stop()
  await chat.status('idle')
  await chat.turn('next')
  expect(heard(model)).toEqual(['user: go', proposed('Red'), 'user: next'])
  expect(model.requests.every(isPlanning)).toBe(true)
})

test('a message that steers during the approval is heard before the plan is carried out', async () => {
  const { chat, model } = await codexChat(inOrder([propose('Red')]), { permissionMode: PLAN })
  await chat.send('go')
  const { id } = await chat.prompt()
  await chat.host.send(chat.id, { id: 'left', text: 'Only the door', steer: true })
  await chat.host.answer(chat.id, id, { decision: 'allow' })
  await chat.status('idle')
  expect(heard(model, 1).slice(2)).toEqual([expect.stringContaining('approved'), 'user: Only the door'])
  expect((await itemsOf(chat, 'user')).at(-1)).toMatchObject({ steered: true })
})

test('a message that steers while the model plans is heard, and the plan still gets its approval', async () => {
  const release = deferred()
  const script = inOrder([say('Hm'), { wait: release.promise }, propose('Red')], [say('Noted')])
  const { chat, model } = await codexChat(script, { permissionMode: 'plan' })
  await chat.send('go')
  await chat.until(() => chat.text().includes('"Hm"'))
  await chat.host.send(chat.id, { id: 'left', text: 'Only the door', steer: true })
  release.resolve()
  const { id, prompt } = await chat.prompt()
  expect(prompt).toMatchObject({ plan: 'Red' })
  expect(heard(model).at(-1)).toBe('user: Only the door')
  expect((await itemsOf(chat, 'text')).map(({ text }) => text)).toEqual(['Hm', 'Noted'])
  await chat.host.answer(chat.id, id, { decision: 'allow' })
  expect((await chat.status('idle')).state.inForce.permissionMode).toBe(ASK_FIRST)
  expect(heard(model).filter((line) => line.includes('Red'))).toEqual([proposed('Red')])
})
