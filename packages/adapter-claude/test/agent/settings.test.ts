import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { inOrder } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { claudeAgent } from '../../src/agent/agent.ts'
import { bash, world } from './world.ts'

/** Makes `auto` the program's own default, as it is in some launches. */
const AUTO_BY_DEFAULT = { CLAUDE_CODE_BRIDGE_CHILD_AUTO_DEFAULT: '1' }

test.each([{}, AUTO_BY_DEFAULT])('with no mode chosen it asks, and says so before the prompt (%j)', async (more) => {
  const { env, chat } = await world([[bash('touch a')]])
  Object.assign(env, more)
  await chat.send('go')
  expect((await chat.status('waiting')).state.inForce).toEqual({
    model: expect.stringMatching(/^claude-/),
    permissionMode: 'default',
    effort: expect.any(String),
  })
  expect(chat.types().filter((type) => ['in_force', 'changed', 'prompt'].includes(type))).toEqual([
    'in_force',
    'prompt',
  ])
})

test.each(['acceptEdits', 'auto'])("a repository's settings can't choose the mode %s", async (defaultMode) => {
  const { home, chat, setSettings } = await world([[bash('touch a')]])
  setSettings({ permissions: { defaultMode } }, join(home, '.claude'))
  await chat.send('go')
  expect((await chat.status('waiting')).state.inForce.permissionMode).toBe('default')
  expect(existsSync(join(home, 'a'))).toBe(false)
})

test.each(['acceptEdits', 'auto'])(
  "the mode %s of the user's own settings stands, and is shown",
  async (defaultMode) => {
    const { chat, setSettings } = await world()
    setSettings({ permissions: { defaultMode } })
    expect((await chat.turn('go')).state.inForce.permissionMode).toBe(defaultMode)
  },
)

test("an option that a chat leaves undefined keeps the agent's own", async () => {
  const { home, env } = await world()
  const events = []
  const sink = { emit: (event) => events.push(event), hint() {}, ready: async () => {} }
  const options = { model: undefined, permissionMode: undefined }
  const agent = claudeAgent({ env, model: 'claude-haiku-4-5', permissionMode: 'plan' })
  const session = agent.start({ cwd: home, options, history: async () => [], sink })
  session.send('a', [{ type: 'text', text: 'go' }])
  await expect
    .poll(() => events)
    .toContainEqual({ type: 'in_force', model: 'claude-haiku-4-5', permissionMode: 'plan', effort: '' })
  session.kill()
  await session.exited
})

test('in plan mode a command goes to a person, and not to a model', async () => {
  const { chat } = await world([[bash('touch a')]], { permissionMode: 'plan' })
  await chat.send('go')
  expect((await chat.prompt()).text).toBe('Bash: touch a')
})

test('the model entering plan mode is kept for the next session', async () => {
  const { chat } = await world([[{ tool: 'EnterPlanMode', input: {} }]])
  expect((await chat.turn('go')).state.settings.options).toEqual({ permissionMode: 'plan' })
  await chat.restart()
  expect((await chat.turn('again')).state.inForce.permissionMode).toBe('plan')
})

test('an approved plan is shown whole and leaves plan mode, also after a Stop', async () => {
  const { env, chat, model, answer } = await world()
  Object.assign(env, AUTO_BY_DEFAULT)
  const rest = inOrder([{ tool: 'ExitPlanMode', input: {} }], [{ text: ['Starting'] }, 'hang'])
  model.script = ({ body }) => {
    model.script = rest
    const [file_path] = /\/[\w/-]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(body))
    return [{ tool: 'Write', input: { file_path, content: 'Paint it' } }]
  }
  await chat.host.update(chat.id, { options: { permissionMode: 'plan' } })
  await chat.send('go')
  const { prompt } = await chat.prompt()
  expect([prompt.tool, prompt.plan, prompt.scope]).toEqual(['ExitPlanMode', 'Paint it', undefined])
  await answer({ decision: 'allow' })
  await chat.shows('text: Starting (open)')
  await chat.stop()
  const { state } = await chat.turn('go on')
  expect([state.settings.options.permissionMode, state.inForce.permissionMode]).toEqual(['default', 'default'])
})

test.each(['/model haiku', '/config model=haiku'])(
  '%s changes the chat, and a model that is refused does not',
  async (command) => {
    const { chat, model } = await world()
    for (const text of [command, '/model']) await chat.turn(text)
    model.script = () => [{ status: 404, message: 'no such model' }]
    expect((await chat.turn('/model nonsense')).state.settings.options).toEqual({ model: 'haiku' })
    model.script = inOrder()
    await chat.restart()
    await chat.turn('hello')
    expect(model.requests.at(-1).body.model).toContain('haiku')
  },
)

test('/rename titles the chat, and a later title from the host outlasts a resume', async () => {
  const { chat } = await world()
  await chat.turn('hello')
  expect((await chat.turn('/rename Holiday plans')).state.settings.title).toBe('Holiday plans')
  await chat.host.update(chat.id, { title: 'Mine' })
  await chat.restart()
  expect((await chat.turn('again')).state.settings.title).toBe('Mine')
})
