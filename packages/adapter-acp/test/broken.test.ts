import { tmpdir } from 'node:os'
import { isAlive } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { acpAgent } from '../src/index.ts'
import { errorOf, itemsOf } from './chats.ts'
import { chunk, greeting, scriptedChat, update } from './scripted.ts'

const signIn = {
  initialize: greeting({}, { authMethods: [{ id: 'a', name: 'Log in', description: 'Run `it login`' }] }),
  'session/new': [{ error: { code: -32_000, message: 'Authentication required' } }],
}

test.each([
  [
    'is not installed',
    {},
    { command: '/nowhere/agent' },
    /^Scripted is not installed: "\/nowhere\/agent" was not found\. Install it/,
  ],
  ['is a missing Gemini CLI', {}, { command: '/nowhere/gemini' }, /npm install -g @google\/gemini-cli/],
  ['needs sign-in', signIn, {}, /^Scripted is not signed in \(Authentication required\)\. .*Run `it login`/],
  ['exits at its start', { initialize: [{ exit: 'Bad flag' }] }, {}, /^Scripted exited with code 3\. Bad flag$/],
  ['never answers', { initialize: ['hang'] }, { startMs: 200 }, /^Scripted does not answer\. Check/],
  ['speaks another version', { initialize: [{ result: { protocolVersion: 9 } }] }, {}, /speaks version 9/],
  ['names no session', { 'session/new': [{ result: {} }] }, {}, /new session from Scripted.*sessionId/s],
  [
    'is an OpenCode whose settings are no JSON',
    {},
    { command: '/nowhere/opencode', env: { OPENCODE_CONFIG_CONTENT: '{' } },
    /must be a JSON object/,
  ],
])('an agent that %s says so, and its message is rejected', async (_, script, options, words) => {
  const { agent, chat, log } = await scriptedChat(script, options)
  expect(await agent.problem()).toMatch(words)
  expect(await errorOf(chat, 'Hello')).toMatch(words)
  expect((await itemsOf(chat, 'user'))[0].delivery).toBe('rejected')
  await expect.poll(() => log().filter(({ pid }) => isAlive(pid))).toEqual([])
})

test('options with no command are refused at once', () => {
  expect(() => acpAgent({ command: '' })).toThrow(/command/)
})

test.each([
  [{ exit: 'Out of memory' }, /exited with code 3\. Out of memory/],
  [
    { error: { code: -32_603, message: 'Internal error', data: { details: 'No quota' } } },
    /^Scripted failed: No quota$/,
  ],
  [{ result: { stopReason: 'max_tokens' } }, /limit of tokens/],
  [{ result: { stopReason: 'max_turn_requests' } }, /limit of steps/],
  [{ result: { stopReason: 'refusal' } }, /declined/],
  [{ result: { stopReason: 'bored' } }, /not in the protocol: bored/],
])('a turn that ends with %j keeps its text, and the next starts from the history', async (end, words) => {
  const { chat, got } = await scriptedChat({ one: [chunk('So far'), end] })
  expect(await errorOf(chat, 'one')).toMatch(words)
  await chat.turn('two')
  expect(await chat.outline()).toEqual([
    'user: one',
    'text: So far (interrupted)',
    'notice: error',
    'user: two',
    'text: ok',
  ])
  expect(got('session/prompt')[1].prompt[0].text).toMatch(/one.*So far/s)
})

test('logs on its output, requests for files, and words outside the turn or the session are passed over', async () => {
  const stranger = { jsonrpc: '2.0', method: 'session/update', params: { sessionId: 'other', ...chunk('stranger') } }
  const noise = [{ print: 'Starting up' }, { print: '{"level":"info"}' }, { print: JSON.stringify(stranger) }]
  const read = { ask: 'fs/read_text_file', params: { path: 'script.json' } }
  const after = [{ result: { stopReason: 'end_turn' } }, chunk('late'), read]
  const { chat, replies } = await scriptedChat({
    one: [...noise, update('session_info_update', {}), chunk('Hi'), ...after],
  })
  await chat.turn('one')
  await expect.poll(replies).toMatchObject([{ code: -32_601 }])
  expect(await chat.outline()).toEqual(['user: one', 'text: Hi'])
})

test('Stop ends a program that ignores the cancel, and keeps its text', async () => {
  const { chat, got, log } = await scriptedChat({ one: [chunk('On and on'), 'hang'] })
  await chat.send('one')
  await chat.shows('text: On and on (open)')
  await chat.stop()
  await chat.status('idle')
  expect(await chat.outline()).toContain('text: On and on (stopped)')
  expect([got('session/cancel').length, isAlive(log()[0].pid)]).toEqual([1, false])
})

test('a credential in its environment is masked in its last words', async () => {
  const key = 'sk-live-Zq8vT3mK9xW2pL7nR4bY6cD1'
  const { agent } = await scriptedChat(
    { initialize: [{ exit: `Bad ${key}` }] },
    { env: { HOME: tmpdir(), MY_API_KEY: key } },
  )
  expect(await agent.problem()).toMatch(/Bad \[secret: MY_API_KEY\]$/)
})
