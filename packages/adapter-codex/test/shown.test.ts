import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inOrder } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { codexChat, itemsOf, loseThreads, patch, run, say, setHooks } from './world.ts'

test('a patch that does not apply, an unknown tool and input to a command each have an item, in their places', async () => {
  const script = inOrder(
    [say('First'), patch('*** Update File: missing\n@@\n-a\n+b')],
    [say('Second'), { tool: 'nothing', input: {} }, run('echo out')],
    [{ tool: 'write_stdin', input: { session_id: 1, chars: 'x' } }],
  )
  const { chat } = await codexChat(script)
  await chat.turn('go')
  const tools = await itemsOf(chat, 'tool')
  expect((await chat.outline()).slice(0, 4)).toEqual([
    'user: go',
    'text: First',
    'tool: apply_patch (error)',
    'text: Second',
  ])
  expect(tools.map(({ name, status }) => `${name} ${status}`).toSorted()).toEqual([
    'apply_patch error',
    'exec_command done',
    'nothing error',
    'write_stdin error',
  ])
  expect(tools[0]!.text).toContain('Failed to read file')
})

test('a command that the sandbox refuses has an item', async () => {
  const escalated = run('touch b', { sandbox_permissions: 'require_escalated', justification: 'Please' })
  const { chat, model } = await codexChat(inOrder([run('touch a')], [escalated]), { permissionMode: 'never read-only' })
  await chat.turn('go')
  const tools = await itemsOf(chat, 'tool')
  expect(tools).toMatchObject([{ status: 'error' }, { status: 'error' }])
  expect(tools[1]!.text).toBe(model.requests.at(-1)!.said.at(-1)!.text)
})

test('calls that share an id are each shown', async () => {
  const { chat } = await codexChat(inOrder(...['a', 'b'].map((word) => [{ ...run(`echo ${word}`), id: 'call_0' }])))
  await chat.turn('go')
  expect((await itemsOf(chat, 'tool')).map(({ text }) => text)).toEqual(['a\n', 'b\n'])
})

test('a warning about the settings is a notice, once for a thread', async () => {
  const { chat, env } = await codexChat()
  mkdirSync(join(env.CODEX_HOME!, 'rules'))
  writeFileSync(join(env.CODEX_HOME!, 'rules', 'broken.rules'), 'prefix_rule(')
  await chat.turn('one')
  await chat.restart()
  await chat.turn('two')
  expect((await itemsOf(chat, 'notice')).map(({ text }) => text)).toEqual([expect.stringContaining('broken.rules')])
})

test('what a hook says is a notice, and what it tells the model is in the history', async () => {
  const { chat, env, model, home } = await codexChat(inOrder([run('echo out')]))
  const context = { hookEventName: 'UserPromptSubmit', additionalContext: 'It is raining' }
  await setHooks(env, home, {
    UserPromptSubmit: `echo '${JSON.stringify({ systemMessage: 'Checked', hookSpecificOutput: context })}'`,
    PreToolUse: 'echo Not today >&2; exit 2',
    Stop: 'exit 1',
  })
  await chat.turn('go')
  expect((await itemsOf(chat, 'notice')).map(({ text }) => text)).toEqual([
    'The UserPromptSubmit hook says: Checked',
    'The PreToolUse hook blocked the action: Not today',
    expect.stringMatching(/^The Stop hook failed/),
  ])
  expect(await itemsOf(chat, 'tool')).toMatchObject([{ status: 'error', text: expect.stringContaining('Not today') }])
  await loseThreads(chat, env)
  await chat.turn('two')
  expect(model.requests.at(-1)!.said.filter(({ text }) => text === 'It is raining')).toHaveLength(2)
})

test.each([
  [500, "The model's provider had an error."],
  [503, "The model's provider is overloaded."],
])('a retry after the status %i says why in words', async (status, why) => {
  const { chat, hints } = await codexChat(inOrder([{ status, message: 'Oops' }]))
  await chat.turn('go')
  expect(hints).toEqual([`${why} Trying again (1 of 1).`])
})
