import { imageBlock } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { errorOf, itemsOf, sessionsOf } from './chats.ts'
import { chunk, greeting, scriptedChat, update } from './scripted.ts'

const select = (id: string, category: string, currentValue: string, values: string[]) => ({
  type: 'select',
  id,
  name: id,
  category,
  currentValue,
  options: [{ group: 'all', name: 'All', options: values.map((value) => ({ value, name: value.toUpperCase() })) }],
})
const modes = { currentModeId: 'ask', availableModes: ['ask', 'free'].map((id) => ({ id, name: id })) }
const configOptions = [
  select('brain', 'model', 'small', ['small', 'large']),
  select('depth', 'thought_level', 'low', ['low', 'high']),
]
const availableCommands = [{ name: 'test', description: 'Runs tests', input: { hint: 'file' } }]
const OPENING = [
  { result: { sessionId: 'one', modes, configOptions } },
  update('available_commands_update', { availableCommands }),
]
const texts = ({ prompt }) => prompt.map(({ type, text }) => text ?? type)

test('a loaded session’s replay is not journalled, and one that is gone is replaced', async () => {
  const initialize = greeting({ loadSession: true })
  const replay = [chunk('ok'), update('tool_call', { toolCallId: 'old', title: 'Old', status: 'completed' })]
  const { chat, got, setScript } = await scriptedChat({ initialize, 'session/load': replay })
  await chat.turn('one')
  await chat.restart()
  await chat.turn('two')
  expect(await chat.outline()).toEqual(['user: one', 'text: ok', 'user: two', 'text: ok'])
  expect(texts(got('session/prompt')[1])).toEqual(['two'])

  setScript({ initialize, 'session/load': [...replay, { error: { code: -32_002, message: 'Not found' } }] })
  await chat.restart()
  await chat.turn('three')
  expect(texts(got('session/prompt')[2])).toEqual([expect.stringMatching(/one.*ok.*two.*ok/s), 'three'])
  expect([sessionsOf(chat).length, (await chat.outline()).length]).toEqual([2, 6])
})

test('a fork is given the history, with its images only if the program takes them', async () => {
  const { chat, got, setScript } = await scriptedChat()
  await chat.host.send(chat.id, { id: 'one', content: [imageBlock(), { type: 'text', text: 'Look' }] })
  await chat.status('idle')
  expect([texts(got('session/prompt')[0]).includes('image'), (await itemsOf(chat, 'notice')).length]).toEqual([
    false,
    1,
  ])

  setScript({ initialize: greeting({ promptCapabilities: { image: true } }) })
  await chat.host.fork(chat.id, { id: 'fork' })
  await chat.host.send('fork', { id: 'two', text: 'Again' })
  await chat.host.settled('fork')
  expect(texts(got('session/prompt')[1])).toEqual([
    expect.any(String),
    'image',
    expect.stringMatching(/Look.*ok/s),
    'Again',
  ])
})

test('a first message that is a command is sent alone, and the history follows it even after a restart', async () => {
  const { chat, got } = await scriptedChat({ initialize: greeting({ loadSession: true }), 'session/new': OPENING })
  await chat.host.update(chat.id, { agent: 'other' })
  await chat.turn('one')
  await chat.host.update(chat.id, { agent: 'acp' })
  await chat.turn('/test all')
  await chat.restart()
  await chat.turn('two')
  expect(got('session/prompt').map(texts)).toEqual([['/test all'], [expect.stringContaining('other said'), 'two']])
})

test('offers what one session says, deletes that session, and deletes a chat’s with the chat', async () => {
  const initialize = greeting({ sessionCapabilities: { delete: {} } })
  const { agent, chat, got } = await scriptedChat({ initialize, 'session/new': OPENING })
  expect(await chat.host.offers(chat.id)).toMatchObject({
    models: [{ id: 'small', label: 'SMALL' }, { id: 'large' }],
    efforts: [{ id: 'low' }, { id: 'high' }],
    modes: [{ id: 'ask' }, { id: 'free' }],
    commands: [{ name: '/test', description: 'Runs tests', hint: 'file' }],
  })
  expect([await agent.problem(), agent.isCommand('/test all'), agent.isCommand('/etc/hosts')]).toEqual([
    undefined,
    true,
    false,
  ])
  expect([got('session/new').length, got('session/delete').length]).toEqual([1, 1])
  await chat.turn('one')
  await chat.host.remove(chat.id)
  expect(got('session/delete')).toEqual([{ sessionId: 'one' }, { sessionId: 'one' }])
})

test('options are set before the prompt, and one that the program lacks is refused', async () => {
  const initialize = greeting({ sessionCapabilities: { systemPrompt: {} } })
  const { chat, log } = await scriptedChat(
    { initialize, 'session/new': OPENING },
    { effort: 'high', systemPrompt: 'Be brief.' },
  )
  await chat.host.update(chat.id, { options: { model: 'large', permissionMode: 'free' } })
  expect((await chat.turn('one')).state.inForce).toEqual({ model: 'large', effort: 'high', permissionMode: 'free' })
  expect(
    log()
      .slice(1)
      .map(({ params }) => params),
  ).toMatchObject([
    { systemPrompt: { mode: 'append', content: [{ text: 'Be brief.' }] } },
    { modeId: 'free' },
    { configId: 'brain', value: 'large' },
    { configId: 'depth', value: 'high' },
    { prompt: [{ text: 'one' }] },
  ])
  await chat.host.update(chat.id, { options: { permissionMode: 'plan' } })
  expect(await errorOf(chat, 'two')).toBe('Scripted has no mode "plan". Choose from ask, free.')
})

test('a mode that the program takes by itself is the chat’s, and once dropped it is not resumed', async () => {
  const initialize = greeting({ sessionCapabilities: { resume: {} } })
  const one = [update('current_mode_update', { currentModeId: 'free' }), chunk('ok')]
  const { chat, got } = await scriptedChat({ initialize, 'session/new': OPENING, one })
  const { state } = await chat.turn('one')
  expect([state.inForce.permissionMode, state.settings.options]).toEqual(['free', { permissionMode: 'free' }])
  await chat.host.update(chat.id, { options: {} })
  expect([(await chat.turn('two')).state.inForce.permissionMode, got('session/resume')]).toEqual(['ask', []])
})

test('a refused turn goes on in a new session, in the mode that the program last took', async () => {
  const refused = { error: { code: 400, message: 'prompt is too long' } }
  const one = [update('current_mode_update', { currentModeId: 'ask' }), chunk('So far'), refused]
  const { chat, got } = await scriptedChat({ 'session/new': OPENING, one }, { permissionMode: 'free' })
  const { state } = await chat.turn('one')
  expect(texts(got('session/prompt')[1])).toEqual([
    expect.stringMatching(/one.*So far/s),
    expect.stringMatching(/^Go on/),
  ])
  expect([state.inForce.permissionMode, got('session/set_mode').length]).toEqual(['ask', 1])
  expect((await chat.outline()).at(-1)).toBe('text: ok')
})

test('an end user is refused a command before any session has listed it, and a text file mentions no other file', async () => {
  const { chat, got } = await scriptedChat({ 'session/new': OPENING })
  await chat.host.update(chat.id, { metadata: { owner: 'u' } })
  const user = chat.host.within({ owner: 'u' }, { allow: { commands: [] } })
  await expect(user.send(chat.id, { id: 'a', text: '/test all' })).rejects.toMatchObject({ code: 'forbidden' })
  const source = { type: 'base64', media_type: 'text/plain', data: btoa('See @.env') }
  await user.send(chat.id, {
    id: 'b',
    content: [
      { type: 'document', source },
      { type: 'text', text: 'And @notes' },
    ],
  })
  await chat.status('idle')
  expect(got('session/prompt').map(texts)).toEqual([[expect.stringContaining('See \\@.env'), 'And @notes']])
})
