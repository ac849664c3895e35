import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { clearedEnv, inOrder, scratch, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { codexAgent } from '../src/index.ts'
import { codexChat, codexWorld, itemsOf, run, threadsOf } from './world.ts'

const MCP_SERVER = { command: process.execPath, args: [fileURLToPath(new URL('mcp-server.mjs', import.meta.url))] }

const instructions = ({ requests }: Awaited<ReturnType<typeof codexChat>>['model']) =>
  requests.at(-1)!.said.flatMap(({ role, text }) => (role === 'system' ? text : []))

async function expectRejection(chat: TestChat, advice: RegExp) {
  await chat.turn('hi')
  expect(await itemsOf(chat, 'notice')).toMatchObject([{ reason: 'error', text: expect.stringMatching(advice) }])
  expect(await itemsOf(chat, 'user')).toMatchObject([{ delivery: 'rejected' }])
}

describe('options', () => {
  test("by default the user's own settings apply, and nothing is approved", async () => {
    const script = inOrder([run('touch a', { sandbox_permissions: 'require_escalated', justification: 'To write' })])
    const { chat, model, home } = await codexChat(script, { permissionMode: undefined })
    await chat.send('go')
    expect((await chat.prompt()).prompt).toMatchObject({
      text: expect.stringMatching(/touch a'\nIt runs in .*, outside the sandbox\.$/),
      reason: 'To write',
      scope: expect.stringContaining(`in ${home}, outside the sandbox`),
    })
    expect(model.requests[0]!.body.model).toBe('gpt-5.5')
    expect(instructions(model).join()).toContain('`sandbox_mode` is `read-only`')
  })

  test("a chat's model goes before the agent's", async () => {
    const { chat, model } = await codexChat(undefined, { model: 'of-agent' })
    await chat.turn('one')
    await chat.host.update(chat.id, { options: { model: 'of-chat' } })
    await chat.turn('two')
    expect(model.requests.map(({ body }) => body.model)).toEqual(['of-agent', 'of-chat'])
  })

  test("systemPrompt adds to Codex's instructions and the user's, once, also after a resume", async () => {
    const { chat, model } = await codexChat(undefined, {
      systemPrompt: 'Ours',
      settings: 'developer_instructions = "Mine"',
    })
    await chat.turn('one')
    await chat.restart()
    await chat.turn('two')
    expect(instructions(model)[0]).toContain('You are Codex')
    expect(instructions(model).filter((text) => text.includes('Ours'))).toEqual(['Mine\n\nOurs'])
    expect(threadsOf(chat)).toHaveLength(1)
  })

  test("a mode that may write does not mark the folder as trusted in the user's settings", async () => {
    const { chat, model, env, home } = await codexChat(undefined, { permissionMode: 'workspace-write' })
    execFileSync('git', ['init', '--quiet'], { cwd: home, env })
    await chat.turn('hi')
    expect(instructions(model).join()).toContain('`sandbox_mode` is `workspace-write`')
    expect(instructions(model).join()).toContain(`<cwd>${home}</cwd>`)
    expect(readFileSync(join(env.CODEX_HOME!, 'config.toml'), 'utf8')).not.toContain('trust')
  })

  test.each(['acceptEdits', 'never untrusted'])('the permission mode "%s" is refused', async (permissionMode) => {
    const { chat, agent } = await codexChat(undefined, { permissionMode })
    await expectRejection(chat, /no permission mode .* \(untrusted, on-request, never\)/)
    expect(await agent.problem!()).toContain(`"${permissionMode}"`)
  })
})

describe('MCP servers', () => {
  const mcpServers = { ours: { ...MCP_SERVER, required: true, env: { SECRET: 'hush-4711c9e07b2f' } } }

  test("join the user's own, ask before they run, and keep their secrets off every command line", async () => {
    const mine = `mcp_servers.mine = { command = ${JSON.stringify(MCP_SERVER.command)}, args = ${JSON.stringify(MCP_SERVER.args)}, required = true }`
    const script = inOrder([{ tool: 'mcp__ours.secret', input: { a: 1 } }])
    const { chat, model } = await codexChat(script, { mcpServers, settings: mine, permissionMode: 'on-request' })
    await chat.send('go')
    const { id, prompt } = await chat.prompt()
    expect(prompt).toMatchObject({ tool: 'mcp__ours__secret', input: { a: 1 }, scope: 'any use of mcp__ours__secret' })
    expect(execFileSync('ps', ['-axww', '-o', 'args='], { encoding: 'utf8' })).not.toContain('hush-4711c9e07b2f')
    await chat.host.answer(chat.id, id, { decision: 'allow' })
    await chat.status('idle')
    expect(await itemsOf(chat, 'tool')).toMatchObject([
      { name: 'mcp__ours__secret', text: expect.stringMatching(/^\[secret: \w+\]$/) },
    ])
    expect(model.requests.at(-1)!.said.at(-1)!.text).toContain('hush-4711c9e07b2f')
    expect(instructions(model).join()).toContain('mcp__mine')
  })

  test("a server's form is a question, whose answers get their types", async () => {
    const script = inOrder([{ tool: 'mcp__ours.form', input: {} }])
    const { chat } = await codexChat(script, { mcpServers, permissionMode: 'on-request' })
    await chat.send('go')
    await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
    const { id, prompt } = await chat.prompt()
    expect(prompt).toMatchObject({
      questions: [
        { id: 'colour', options: [{ label: 'red' }, { label: 'green' }] },
        { text: 'ours: Choose\nHow many?' },
      ],
    })
    await chat.host.answer(chat.id, id, { decision: 'reply', answers: { colour: ['red'], count: ['2'] } })
    await chat.status('idle')
    const [tool] = await itemsOf(chat, 'tool')
    expect(JSON.parse(tool!.text)).toEqual({ action: 'accept', content: { colour: 'red', count: 2 } })
  })

  test('one that does not start is reported', async () => {
    const { chat } = await codexChat(undefined, { mcpServers: { broken: { command: '/no/such/server' } } })
    await chat.turn('hi')
    await expect.poll(() => itemsOf(chat, 'notice')).toMatchObject([{ text: expect.stringContaining('`broken`') }])
  })
})

describe('a problem', () => {
  test('has nothing to say when it can run', async () => {
    expect(await (await codexWorld()).agent.problem!()).toBeUndefined()
  })

  test('says how to sign in', async () => {
    const settings = 'model_providers.scripted.requires_openai_auth = true'
    expect(await (await codexWorld(undefined, { settings })).agent.problem!()).toMatch(/not signed in.*codex login/)
  })

  test('says how to install it', async () => {
    const home = scratch()
    const codex = codexAgent({ env: { ...clearedEnv(home), PATH: home } })
    expect(await codex.problem!()).toContain('npm install -g @openai/codex')
    await expectRejection(await TestChat.create(home, { agents: { codex } }), /not installed: "codex" was not found/)
  })

  test('passes on what the executable said as it failed', async () => {
    const executable = join(scratch(), 'broken')
    writeFileSync(executable, '#!/bin/sh\necho Out of order >&2; exit 7', { mode: 0o755 })
    await expectRejection((await codexChat(undefined, { executable })).chat, /exited with code 7\. Out of order/)
  })

  test('passes on why it would not start a thread', async () => {
    const { chat } = await codexChat(undefined, { mcpServers: { empty: {} } })
    await expectRejection(chat, /^Codex could not start\. .*empty/s)
  })

  test("refuses a send if the chat's folder is gone", async () => {
    const { chat, home } = await codexChat()
    mkdirSync(join(home, 'gone'))
    await chat.host.update(chat.id, { cwd: join(home, 'gone') })
    rmdirSync(join(home, 'gone'))
    await expect(chat.send('go')).rejects.toThrow(/Codex has this chat's folder/)
  })
})

test("another executable's unknown messages are passed over, and its unknown requests are answered", async () => {
  const { chat } = await codexChat(undefined, {
    executable: fileURLToPath(new URL('fake-server.mjs', import.meta.url)),
  })
  await chat.turn('hi')
  expect(await chat.outline()).toEqual(['user: hi', 'text: Answered -32601'])
})
