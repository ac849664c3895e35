import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { inOrder, lastInput, TestChat } from '@inkfirst/lab'
import { expect, onTestFinished, test } from 'vitest'
import { Connection } from '../src/agent/connection.ts'
import { codexHome } from './rollouts.ts'
import { codexChat, codexWorld, heard, itemsOf, patch, rolloutsIn, run, say } from './world.ts'

test('a chat of `codex exec` is listed, imported and continued, and its file is not touched', async () => {
  const script = inOrder([{ thinking: ['Hm'] }, run('echo out')], [patch('*** Add File: a\n+new')], [say('Done')])
  const { env, home, agent, model } = await codexWorld(script)
  const args = ['exec', '--skip-git-repo-check', '--sandbox', 'danger-full-access', 'Make it']
  const exec = promisify(execFile)('codex', args, { env, cwd: home })
  exec.child.stdin!.end()
  await exec
  const { importer } = codexHome(env.CODEX_HOME)
  const [old] = await importer.list()
  const before = readFileSync(old!.path)

  const chat = new TestChat(home, { agents: { codex: agent }, importers: [importer] }, old!.id)
  expect((await chat.host.list()).chats).toMatchObject([{ id: chat.id, title: 'Make it', cwd: home }])
  expect(await chat.outline()).toEqual([
    'user: Make it',
    'thinking: Hm',
    'tool: exec_command',
    'tool: apply_patch',
    'text: Done',
  ])
  expect((await itemsOf(chat, 'tool'))[1]!.diff).toContain('+new')
  expect((await chat.read()).state.usage).toMatchObject({ inputTokens: 30, cacheReadTokens: 12, outputTokens: 21 })

  await chat.turn('More')
  const calls = ['exec_command', 'apply_patch'].flatMap((name) => [`call: ${name}`, expect.stringMatching(/^result: /)])
  expect(heard(model)).toEqual(['user: Make it', 'assistant: Hm', ...calls, 'assistant: Done', 'user: More'])
  expect(readFileSync(old!.path)).toEqual(before)
  // The thread that the host started is this chat already.
  expect(rolloutsIn(env)).toHaveLength(2)
  expect((await chat.host.list()).chats).toHaveLength(1)
})

test.each([
  ['multi_agent_v1', '', {}],
  ['collaboration', 'features.multi_agent_v2 = true', { task_name: 'dig' }],
])('a subagent of %s is imported under its call', async (tools, settings, input) => {
  const parent = inOrder([{ tool: `${tools}.spawn_agent`, input: { message: 'Dig', ...input } }], [say('Started')])
  const { chat, env } = await codexChat(
    (request) =>
      JSON.stringify(request.body.client_metadata).includes('parent_thread_id') ? [say('Dug')] : parent(request),
    { settings },
  )
  await chat.turn('go')
  await chat.host.close()
  const copy = await codexHome(env.CODEX_HOME).open(rolloutsIn(env).sort()[0]!)
  expect(await copy.outline()).toEqual([
    'user: go',
    'tool: spawn_agent',
    '> notice: info',
    '> text: Dug',
    'text: Started',
  ])
})

test('a named thread that was reverted is imported as it stands now', async () => {
  const { env, home } = await codexWorld((request) => [say(`${lastInput(request)!.text}!`)])
  let completed = 0
  const codex = new Connection({ env }, home, ({ method }) => method === 'turn/completed' && completed++)
  onTestFinished(async () => {
    codex.program.kill()
    await codex.ended
  })
  await codex.initialize()
  const threadId = ((await codex.request('thread/start', {})) as { thread: { id: string } }).thread.id
  const turn = async (text: string) => {
    const count = completed
    const reply = await codex.request('turn/start', { threadId, input: [{ type: 'text', text }] })
    await expect.poll(() => completed).toBeGreaterThan(count)
    return (reply as { turn: { id: string } }).turn.id
  }
  await turn('one')
  await codex.request('thread/revert', { threadId, beforeTurnId: await turn('mistake') })
  await turn('two')
  await codex.request('thread/name/set', { threadId, name: 'Named' })

  const { importer, open } = codexHome(env.CODEX_HOME)
  const files = await importer.list()
  expect([files.length, rolloutsIn(env).length]).toEqual([1, 2])
  const chat = await open(files[0]!.path)
  expect(await chat.outline()).toEqual(['user: one', 'text: one!', 'user: two', 'text: two!'])
  expect((await chat.read()).title).toBe('Named')
})
