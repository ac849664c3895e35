import { rmSync } from 'node:fs'
import { generatorAgent, textContent } from '@inkfirst/core'
import { inOrder, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { bareSession, codexChat, codexWorld, heard, itemsOf, PIXEL, rolloutsIn, run, say, threadsOf } from './world.ts'

const CONVERSATION = ['user: one', 'assistant: ok', 'user: two']

const tokenOf = (chat: TestChat) =>
  (chat.lines().findLast(({ type }) => type === 'turn_end')!.session as { resume: string }).resume

test('after a restart the same thread goes on, and nothing is shown twice', async () => {
  const { chat, model } = await codexChat()
  await chat.turn('one')
  await chat.restart()
  await chat.turn('two')
  expect(await chat.outline()).toEqual(['user: one', 'text: ok', 'user: two', 'text: ok'])
  expect(heard(model)).toEqual(CONVERSATION)
  expect(threadsOf(chat)).toHaveLength(1)
})

test('if the rollout was deleted, a new thread gets the history and keeps it across a restart', async () => {
  const { chat, model, env } = await codexChat(inOrder([{ thinking: ['Hm'] }, run('echo out')]))
  await chat.turn('one')
  await chat.restart()
  for (const file of rolloutsIn(env)) rmSync(file)
  await chat.turn('two')
  const history = ['user: one', 'assistant: Hm', 'call: exec_command', 'result: out\n', 'assistant: ok', 'user: two']
  expect(heard(model)).toEqual(history)
  await chat.restart()
  await chat.turn('three')
  expect(heard(model)).toEqual([...history, 'assistant: ok', 'user: three'])
  expect(threadsOf(chat)).toHaveLength(2)
  expect(await itemsOf(chat, 'notice')).toEqual([])
})

test('a thread that went on elsewhere is not resumed', async () => {
  const { chat, model, agent, home } = await codexChat()
  await chat.turn('one')
  await chat.restart()
  const other = bareSession(agent, home, tokenOf(chat))
  other.session.send('a', textContent('elsewhere'))
  await expect.poll(other.ends).toHaveLength(1)
  expect(heard(model)).toEqual(['user: one', 'assistant: ok', 'user: elsewhere'])
  await other.end()
  await chat.turn('two')
  expect(heard(model)).toEqual(CONVERSATION)
})

test('a thread that another program has open is not resumed', async () => {
  const { chat, model, agent, home } = await codexChat()
  await chat.turn('one')
  await chat.restart()
  const other = bareSession(agent, home, tokenOf(chat))
  await expect
    .poll(() => other.events)
    .toEqual([{ type: 'session', id: threadsOf(chat)[0] }, expect.objectContaining({ type: 'in_force' })])
  await chat.turn('two')
  expect(heard(model)).toEqual(CONVERSATION)
  expect(threadsOf(chat)).toHaveLength(2)
})

test('after a rewind the model is not given what was taken back', async () => {
  const { chat, model } = await codexChat()
  await chat.turn('one')
  await chat.turn('mistake')
  await chat.host.rewind(chat.id, (await itemsOf(chat, 'user'))[1]!.id)
  await chat.turn('two')
  expect(heard(model)).toEqual(CONVERSATION)
})

test("another agent's history is taken with its images and tools, and megabytes of text are shortened to fit", async () => {
  const { agent, model, home } = await codexWorld(inOrder([say('Seen')]))
  const long = 'word '.repeat(400_000)
  const other = generatorAgent('Other', async function* () {
    yield { type: 'tool_call', key: 'k', name: 'files.read', input: {} }
    yield { type: 'tool_result', key: 'k', content: [] }
    yield { type: 'text', text: long }
  })
  const chat = await TestChat.create(home, { agents: { other, codex: agent } })
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } } as const
  await chat.host.send(chat.id, { id: 'a', content: [image] })
  await chat.status('idle')
  await chat.host.update(chat.id, { agent: 'codex' })
  await chat.turn('two')
  const said = heard(model, 0).map((line) =>
    line.replace(/word .*characters were left out.*/s, 'SHORTENED').slice(0, 40),
  )
  expect(said.slice(0, 4)).toEqual(['user: [image]', 'call: files_read', 'result: (no output)', 'assistant: SHORTENED'])
})
