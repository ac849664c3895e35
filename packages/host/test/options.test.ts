import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'

const END = { type: 'turn_end', outcome: 'done', resume: 'token' }
const ASK = { kind: 'approval', text: 'Run?', tool: 'sh', input: {}, scope: 'commands' }
const marks = async (chat) => (await chat.read()).items.flatMap(({ changed }) => changed ?? [])
const choices = (...ids) => ids.map((id) => ({ id, label: id }))

async function start(abilities = { changes: ['model', 'permissionMode'] }) {
  const agent = Object.assign(new Puppet(), abilities)
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  const update = (options, more) => chat.host.update(chat.id, { options, ...more })
  await update({ permissionMode: 'edits' })
  await chat.send('go')
  agent.session.accept()
  return { chat, agent, update, emit: (...events) => agent.session.emit(...events) }
}

test('a mode changes during a turn: the session has it when the call resolves, and the grants end', async () => {
  const { chat, agent, update, emit } = await start()
  emit({ type: 'in_force', model: 'large', permissionMode: 'edits' }, { type: 'prompt', key: 'p', prompt: ASK })
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow', forChat: true })
  await update({ permissionMode: 'plan' }, { agent: 'agent', title: 'New' })
  expect(agent.session.changes).toEqual([{ permissionMode: 'plan' }])
  const { grants, state, title, items } = await chat.read()
  expect([grants, state.inForce, title]).toEqual([[], { model: 'large' }, 'New'])
  expect(items.at(-1)).toMatchObject({ text: 'Mode changed to plan.', changed: { permissionMode: 'plan' } })

  emit(END)
  await chat.status('idle')
  await chat.send('more')
  expect(agent.sessions).toHaveLength(1)
  await chat.restart()
  await chat.send('again')
  expect(agent.session.context.options).toEqual({ permissionMode: 'plan' })
})

test.each([
  [{ permissionMode: 'edits', effort: 'low' }, {}],
  [{ permissionMode: 'edits', systemPrompt: 'Hi' }, {}],
  [{ permissionMode: 'plan' }, { cwd: '/' }],
])('%j with %j needs a quiet chat', async (options, more) => {
  const { chat, agent, update } = await start()
  await expect(update(options, more)).rejects.toMatchObject({ code: 'busy' })
  expect([agent.session.changes, await marks(chat)]).toEqual([[], []])
})

test('a session that fails to take a change is ended, and its turn says why', async () => {
  const { chat, agent, update } = await start()
  agent.session.change = () => Promise.reject(new Error('No such mode.'))
  await update({ permissionMode: 'odd' })
  expect((await chat.status('idle')).items.at(-1)).toMatchObject({ reason: 'error', text: 'No such mode.' })
  expect(agent.session.isKilled).toBe(true)
})

test("the transcript marks a caller's change and the program's, but none before the first message or of agent", async () => {
  const { chat, update, emit } = await start()
  emit({ type: 'changed', permissionMode: 'edits', title: 'T' }, { type: 'changed', model: 'small' }, END)
  await chat.status('idle')
  await update({ effort: 'high', permissionMode: 'edits' })
  await update({ effort: 'high', permissionMode: 'edits', systemPrompt: 'Hi' })
  expect(await marks(chat)).toEqual([{ model: 'small' }, { model: '', effort: 'high' }])
})

test('what an agent offers is asked once for each folder, and again after a failure', async () => {
  const offers = vi.fn(async ({ cwd }) => ({ models: choices('a'), commands: [{ name: cwd ? '/own' : '/all' }] }))
  offers.mockRejectedValueOnce(new Error('Not yet'))
  const { chat } = await start({ offers, steers: true })
  const { host, id } = chat
  await host.stop(id)
  await chat.status('idle')
  await host.update(id, { cwd: chat.home })
  expect(await host.agents()).toMatchObject([{ models: [], modes: [], steers: true, changes: [], reports: [] }])
  for (const _ of [1, 2]) {
    expect(await host.agents()).toMatchObject([{ models: choices('a'), commands: [{ name: '/all' }] }])
    expect(await host.offers(id)).toEqual({
      models: choices('a'),
      modes: [],
      efforts: [],
      commands: [{ name: '/own' }],
    })
  }
  expect(offers.mock.calls).toEqual([[{}], [{}], [{ cwd: chat.home }]])
})

test("an end user is offered only what they may choose, and sees neither the app's prompt nor its use of a limit", async () => {
  const commands = ['/compact', '/model'].map((name) => ({ name }))
  const offers = async () => ({ models: choices('a', 'b'), modes: choices('plan'), efforts: choices('low'), commands })
  const agent = Object.assign(new Puppet(), { offers, changes: ['model'] })
  const { host } = new TestChat(scratch(), { agents: { agent } })
  const own = host.within(
    { owner: 'u' },
    { allow: { model: ['a'] }, defaults: { options: { systemPrompt: 'Private' } } },
  )
  const { id } = await own.create({ agent: 'agent' })
  const offered = { models: choices('a'), modes: [], efforts: [], commands: [commands[0]] }
  expect([await own.offers(id), ...(await own.agents())]).toMatchObject([offered, offered])
  await expect(host.within({ owner: 'v' }).offers(id)).rejects.toMatchObject({ code: 'not_found' })
  await expect(own.update(id, { options: { effort: 'low' } })).rejects.toMatchObject({ code: 'forbidden' })

  await own.send(id, { id: 'm', text: 'go' })
  agent.session.emit({ type: 'rate_limits', limits: [{ id: 'week', label: 'Week', used: 0.4321 }] })
  await own.update(id, { options: { model: 'a' } })
  expect(agent.session.changes).toEqual([{ model: 'a', systemPrompt: 'Private' }])
  expect(JSON.stringify([await own.lines(id), await own.read(id)])).not.toMatch(/Private|0\.4321/)
})
