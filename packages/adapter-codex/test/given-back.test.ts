import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deferred, inOrder, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { codexHome } from './rollouts.ts'
import { codexChat, heard, loseThreads, patch, PIXEL, rolloutsIn, run, say, sentItems, threadsOf } from './world.ts'

const MCP = {
  test: { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.mjs')], env: { SECRET: 'hi' } },
}

/** What the model gave of each item, and the kind of each output. */
const essence = (items) =>
  items.map(({ type, id, role, phase, name, namespace, call_id, content, action, tools, ...rest }) => ({
    type,
    role,
    phase,
    name,
    namespace,
    call_id,
    action,
    tools,
    id: type === 'reasoning' ? id : undefined,
    text: content?.map(({ text }) => text),
    given: rest.arguments ?? rest.input ?? rest.encrypted_content,
  }))

const EVERYTHING = () =>
  inOrder(
    [{ thinking: ['Hm'] }, { webSearch: 'weather' }, say('Looking'), run('echo out')],
    [{ thinking: [] }, patch('*** Add File: a\n+new')],
    [patch('*** Update File: missing\n@@\n-a\n+b')],
    [{ thinking: ['Then'] }, say('Asking'), { tool: 'mcp__test.secret', input: {} }],
    [{ thinking: ['So'] }, say('Done')],
  )

describe('a new thread is given what the old one had', () => {
  test('of reasoning, phases, searches, and custom and namespaced calls', async () => {
    const { chat, model, env } = await codexChat(EVERYTHING(), { mcpServers: MCP })
    await chat.turn('one')
    await chat.turn('two')
    const own = essence(sentItems(model))
    expect(own.filter(({ type }) => type === 'reasoning')).toHaveLength(4)
    await loseThreads(chat, env)
    await chat.turn('three')
    expect(threadsOf(chat)).toHaveLength(2)
    expect(essence(sentItems(model)).slice(0, -2)).toEqual(own)
  })

  test('also if that was imported', async () => {
    const { chat, model, env, agent, home } = await codexChat(EVERYTHING(), { mcpServers: MCP })
    await chat.turn('one')
    await chat.turn('two')
    const own = essence(sentItems(model))
    await chat.host.close()
    const { importer, write } = codexHome()
    const rollout = readFileSync(rolloutsIn(env)[0]!, 'utf8').replace(
      '"originator":"inkfirst"',
      '"originator":"codex-tui"',
    )
    const [old] = await importer.list(write(rollout))
    const imported = new TestChat(home, { agents: { codex: agent }, importers: [importer] }, old!.id)
    await imported.turn('three')
    expect(essence(sentItems(model)).slice(0, -2)).toEqual(own)
  })

  test('of a code mode script, without the calls inside it', async () => {
    const input = `await tools.exec_command({ cmd: 'echo a' }); await tools.exec_command({ cmd: 'echo b' })`
    const script = [{ thinking: ['Hm'] }, { tool: 'exec', input: { input } }]
    const { chat, model, env } = await codexChat(inOrder(script, script), { model: 'gpt-6-sol' })
    await chat.turn('one')
    await chat.turn('two')
    const own = essence(sentItems(model))
    await loseThreads(chat, env)
    await chat.turn('three')
    expect(essence(sentItems(model)).slice(0, -2)).toEqual(own)
  })

  test("of a skill's text and a viewed image", async () => {
    const { chat, model, env, home } = await codexChat(inOrder([{ tool: 'view_image', input: { path: 'a.png' } }]))
    writeFileSync(join(home, 'a.png'), PIXEL, 'base64')
    const folder = join(env.CODEX_HOME!, 'skills', 'knots')
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'SKILL.md'), '---\nname: knots\ndescription: Ties knots\n---\nLeft over right.')
    await chat.turn('Use $knots')
    expect(await chat.outline()).toEqual(['user: Use $knots', 'tool: view_image', 'text: ok'])
    await loseThreads(chat, env)
    await chat.turn('two')
    expect(model.requests.at(-1)!.said.filter(({ text }) => text.includes('Left over right.'))).toHaveLength(1)
    expect(heard(model)).toContain('result: [image]')
  })

  test.each([
    { tools: 'multi_agent_v1', settings: '', input: { message: 'Dig' } },
    { tools: 'collaboration', settings: 'features.multi_agent_v2 = true', input: { message: 'Dig', task_name: 'dig' } },
  ])('of the report of a subagent of $tools, which came after the turn', async ({ tools, settings, input }) => {
    const release = deferred()
    const parent = inOrder([{ tool: `${tools}.spawn_agent`, input }])
    const { chat, model, env } = await codexChat(
      (request) =>
        JSON.stringify(request.body.client_metadata).includes('parent_thread_id')
          ? [{ wait: release.promise }, say('Found gold')]
          : parent(request),
      { settings },
    )
    await chat.send('go')
    await expect.poll(() => chat.types()).toContain('turn_end')
    release.resolve()
    await chat.status('idle')
    // These tools hand a report over only in the next turn.
    if (tools === 'collaboration') await chat.turn('And?')
    await loseThreads(chat, env)
    await chat.turn('two')
    expect(JSON.stringify(sentItems(model)).match(/Found gold/g)).toHaveLength(1)
  })
})

test("another model provider is given none of the first one's encrypted items", async () => {
  const { chat, model, env } = await codexChat(inOrder([{ thinking: ['Hm'] }, say('Said')]), { providerName: 'OpenAI' })
  await chat.turn('one')
  await chat.turn('/compact')
  await loseThreads(chat, env)
  const config = join(env.CODEX_HOME!, 'config.toml')
  writeFileSync(config, readFileSync(config, 'utf8').replaceAll('scripted', 'another'))
  await chat.turn('two')
  expect(JSON.stringify(sentItems(model))).not.toContain('encrypted_content')
  expect(heard(model)).toEqual(['user: one', 'assistant: Said', 'user: two'])
})
