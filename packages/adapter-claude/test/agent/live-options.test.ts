import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { deferred, inOrder } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { bash, heldCommand, world } from './world.ts'

// The real Claude Code, whose options change while it works.

const effortOf = ({ body }) => body.output_config?.effort
const inForce = async (chat) => (await chat.read()).state.inForce

test.each([
  ['acceptEdits', 'default'],
  ['acceptEdits', 'plan'],
  ['acceptEdits', undefined],
])('a change from %s to %s holds for a call that the model has already written', async (from, to) => {
  const { home, chat, model, change } = await world()
  const held = heldCommand(home)
  model.script = inOrder([held.call, bash('touch a')])
  await change({ permissionMode: from })
  await chat.send('go')
  await held.running
  await chat.until(() => chat.text().includes('touch a'))
  await change({ permissionMode: to })
  await held.release()
  expect((await chat.prompt()).text).toBe('Bash: touch a')
  const { state } = await chat.read()
  expect([state.inForce.permissionMode, state.settings.options.permissionMode]).toEqual([to ?? 'default', to])
  expect(chat.types()).not.toContain('changed')
  expect(existsSync(join(home, 'a'))).toBe(false)
})

test('a stricter mode holds if it comes while the program starts', async () => {
  const { chat, change } = await world([[bash('touch a')]], { permissionMode: 'acceptEdits' })
  await chat.send('go')
  await chat.until(() => chat.types().includes('session'))
  await change({ permissionMode: 'default' })
  expect((await chat.status('waiting')).state.inForce.permissionMode).toBe('default')
})

test.each([false, true])('a stricter mode holds for a subagent (in the background: %s)', async (run_in_background) => {
  const { promise: wait, resolve: goOn } = deferred()
  const { chat, model, change } = await world([], { permissionMode: 'acceptEdits' })
  const start = { tool: 'Agent', input: { description: 'Look', prompt: 'INNER', run_in_background } }
  model.script = ({ said }) => {
    if (said.some(({ role }) => role === 'call')) return [{ text: ['ok'] }]
    return said.some(({ text }) => text === 'INNER') ? [{ wait }, bash('touch a')] : [start]
  }
  await chat.send('go')
  await chat.until(() => model.requests.some(({ said }) => said.some(({ text }) => text === 'INNER')))
  await change({ permissionMode: 'default' })
  goOn()
  expect((await chat.prompt()).text).toBe('Bash: touch a')
})

test('a laxer mode holds too, and the last of several quick changes stands', async () => {
  const { home, chat, change, answer } = await world([[bash('touch a')], [bash('touch b')]])
  await chat.send('go')
  await chat.prompt()
  await Promise.all(['plan', 'dontAsk', 'acceptEdits'].map((permissionMode) => change({ permissionMode })))
  await answer({ decision: 'allow' })
  const { state } = await chat.status('idle')
  expect([state.settings.options.permissionMode, state.inForce.permissionMode]).toEqual(['acceptEdits', 'acceptEdits'])
  expect(existsSync(join(home, 'b'))).toBe(true)
})

test('a plan that is approved does not lead back to the lax mode that the user left', async () => {
  const { promise: wait, resolve: goOn } = deferred()
  const replies = [[{ wait }, { tool: 'ExitPlanMode', input: {} }], [bash('touch a')]]
  const { chat, model, change, answer } = await world(replies, { permissionMode: 'acceptEdits' })
  await chat.send('go')
  await chat.until(() => model.requests.length)
  await change({ permissionMode: 'plan' })
  await expect.poll(() => inForce(chat)).toMatchObject({ permissionMode: 'plan' })
  goOn()
  await answer({ decision: 'allow' })
  expect((await chat.prompt()).text).toBe('Bash: touch a')
  expect((await chat.read()).state.settings.options.permissionMode).toBe('default')
})

test('a mode that the program refuses ends the turn, and nothing more runs', async () => {
  const { promise: wait, resolve: goOn } = deferred()
  const { home, chat, model, change, notices } = await world([[{ wait }, bash('touch a')]], {
    permissionMode: 'acceptEdits',
  })
  await chat.send('go')
  await chat.until(() => model.requests.length)
  await change({ permissionMode: 'careful' })
  goOn()
  await expect.poll(notices).toContainEqual(expect.stringContaining('must be one of'))
  expect(existsSync(join(home, 'a'))).toBe(false)
})

test('a session that was not started to bypass permissions goes on asking, and says so', async () => {
  const { chat, change, answer, notices } = await world([[bash('touch a')], [bash('touch b')]])
  await chat.send('go')
  await chat.prompt()
  await change({ permissionMode: 'bypassPermissions' })
  await answer({ decision: 'allow' })
  await answer({ decision: 'allow' })
  const { state } = await chat.status('idle')
  expect(await notices()).toContainEqual(expect.stringContaining('from the next turn'))
  expect([state.inForce.permissionMode, state.session]).toEqual(['default', null])
})

test("the next request has the new model, and then the default of the user's settings", async () => {
  const { chat, model, change, answer, setSettings, sessions } = await world([[bash('touch a')], [bash('touch b')]])
  setSettings({ model: 'sonnet' })
  await chat.send('go')
  for (const options of [{ model: 'haiku' }, {}]) {
    await chat.prompt()
    await change(options)
    await answer({ decision: 'allow' })
  }
  await chat.status('idle')
  expect(model.requests.map(({ body }) => body.model.split('-')[1])).toEqual(['sonnet', 'haiku', 'sonnet'])
  expect((await inForce(chat)).model).toBe(model.requests.at(-1).body.model)
  await chat.restart()
  await chat.turn('again')
  expect(sessions()).toBe(1)
})

test('a new effort is in force once the model gets it, which is with the next message', async () => {
  const { chat, model, change, answer, steer } = await world([[bash('touch a')], [bash('touch b')]], { effort: 'high' })
  await chat.send('go')
  await chat.prompt()
  await change({ effort: 'low' })
  await answer({ decision: 'allow' })
  await chat.prompt()
  expect((await inForce(chat)).effort).not.toBe('low')
  await steer('faster')
  await answer({ decision: 'allow' })
  expect((await chat.status('idle')).state.inForce.effort).toBe('low')
  expect(model.requests.map(effortOf)).toEqual(['high', 'high', 'low'])
})

test('/effort changes the chat, for later sessions too', async () => {
  const { chat, model } = await world()
  const usual = (await chat.turn('hello')).state.inForce.effort
  for (const [effort, expected] of [
    ['max', 'max'],
    ['auto', usual],
  ]) {
    expect((await chat.turn(`/effort ${effort}`)).state.settings.options).toEqual({ effort })
    await chat.restart()
    expect((await chat.turn('hello')).state.inForce.effort).toBe(expected)
    expect(effortOf(model.requests.at(-1))).toBe(expected)
  }
})

test('an effort that the program does not have is an error', async () => {
  const { chat, model, notices } = await world([], { effort: 'minimal' })
  await chat.send('go')
  await expect.poll(notices).toEqual([expect.stringMatching(/no effort level "minimal". Use one of low, /)])
  expect(model.requests).toEqual([])
})
