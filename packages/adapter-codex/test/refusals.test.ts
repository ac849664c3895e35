import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { codexEnv, deferred, inOrder, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { Connection } from '../src/agent/connection.ts'
import { codexHome, header, item, reply, turn, user } from './rollouts.ts'
import { bareSession, codexChat, codexWorld, heard, itemsOf, PROVIDER_NAMES, run, say, threadsOf } from './world.ts'

const REFUSED = [{ status: 400, message: "Invalid 'input[3].content'" }]

async function importedChat({ agent, home }, lines: object[]) {
  const { importer, write } = codexHome()
  const [old] = await importer.list(write([header({ cwd: home, model_provider: 'scripted' }), ...lines]))
  return new TestChat(home, { agents: { codex: agent }, importers: [importer] }, old!.id)
}

test('a request that is refused in mid-turn is made once more as plain text, and nothing runs or shows twice', async () => {
  const { chat, model, home } = await codexChat(inOrder([say('Counting'), run('echo x >> count')], REFUSED))
  await chat.turn('go')
  expect(await chat.outline()).toEqual(['user: go', 'text: Counting', 'tool: exec_command', 'notice: info', 'text: ok'])
  expect(readFileSync(join(home, 'count'), 'utf8')).toBe('x\n')
  expect(heard(model)).toEqual([
    'user: go',
    expect.stringMatching(/^assistant: Counting\s+\[Called the tool exec_command/),
    expect.stringContaining('returned'),
  ])
  expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(1)
  await chat.restart()
  await chat.turn('next')
  expect(threadsOf(chat)).toHaveLength(2)
})

test('if that is refused too the turn fails, and its thread is not resumed', async () => {
  const { chat, model } = await codexChat(() => REFUSED)
  await chat.turn('one')
  expect(await chat.outline()).toEqual(['user: one', 'notice: error'])
  expect(model.requests).toHaveLength(2)
  model.script = inOrder()
  await chat.turn('two')
  expect(heard(model)).toEqual(['user: one', 'user: two'])
  expect(threadsOf(chat)).toHaveLength(3)
})

test('a refused thread that a released journal names is not resumed', async () => {
  const { agent, env, home } = await codexWorld(() => REFUSED)
  const ended = deferred()
  const codex = new Connection({ env }, home, ({ method }) => method === 'turn/completed' && ended.resolve())
  await codex.initialize()
  const { thread } = await codex.request('thread/start', {})
  const failed = await codex.request('turn/start', { threadId: thread.id, input: [{ type: 'text', text: 'one' }] })
  await ended.promise
  codex.program.kill()
  await codex.ended
  const { events, types } = bareSession(agent, home, [thread.id, failed.turn.id].join(' '))
  await expect.poll(types).toContain('session')
  expect(events[0].id).not.toBe(thread.id)
})

test('Stop ends a turn that is being tried again', async () => {
  const { chat, model } = await codexChat(inOrder(REFUSED, [say('Again'), 'hang']))
  await chat.send('one')
  await chat.shows('text: Again (open)')
  await chat.stop()
  await chat.status('idle')
  await chat.turn('two')
  expect(heard(model)).toEqual(['user: one', 'assistant: Again', 'user: two'])
  expect(threadsOf(chat)).toHaveLength(2)
})

test('a command that the refused thread left running still gets its result', async () => {
  const { chat } = await codexChat(inOrder([run('sleep 2; echo end', { yield_time_ms: 250 })], REFUSED))
  await chat.turn('go')
  expect(await itemsOf(chat, 'tool')).toMatchObject([{ status: 'done', text: 'end\n' }])
})

describe.each(PROVIDER_NAMES)('with a provider named %s', (providerName) => {
  test.each(['next', '/compact'])('reasoning that it cannot decrypt costs "%s" one refusal', async (text) => {
    const world = await codexWorld(undefined, { providerName })
    world.model.expectRefusals = true
    const reasoning = item('reasoning', { id: 'rs_1', summary: [], encrypted_content: 'of another account' })
    const chat = await importedChat(world, turn(user('old'), reasoning, reply('Said')))
    await chat.turn(text)
    await chat.turn('more')
    expect(await chat.outline()).not.toContain('notice: error')
    expect(world.model.refusals.map(({ rule }) => rule)).toEqual(['encrypted-content'])
    expect(threadsOf(chat)).toHaveLength(2)
  })

  test('a window far smaller than Codex believes is found in a few requests', async () => {
    const world = await codexWorld(undefined, { providerName, window: 40_000 })
    const { home, model } = world
    model.expectRefusals = true
    codexEnv(home, { url: model.url }, { providerName })
    const turns = Array.from({ length: 30 }, (_, index) =>
      turn(user(`old ${index}`), reply('some words '.repeat(1500))),
    )
    const chat = await importedChat(world, turns.flat())
    expect((await chat.turn('next')).items.at(-1)!.text).toBe('ok')
    const refused = model.refusals.length
    expect(refused).toBeLessThan(5)
    await chat.turn('more')
    expect(model.refusals).toHaveLength(refused)
  })
})
