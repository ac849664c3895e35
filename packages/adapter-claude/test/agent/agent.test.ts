import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { foldSnapshot } from '@inkfirst/core'
import { agentChecks } from '@inkfirst/core/testing'
import {
  anthropic,
  claudeEnv,
  deferred,
  inOrder,
  isAlive,
  lastInput,
  scratch,
  startModel,
  stubbornCommand,
  TestChat,
} from '@inkfirst/lab'
import { describe, expect, onTestFinished, test } from 'vitest'
import { claudeAgent } from '../../src/agent/agent.ts'
import { bash, world } from './world.ts'

// The real Claude Code, against a scripted model on loopback.

/** Collects a chat's hints, and each status that it passes through. */
async function watch(chat) {
  const seen = { hints: [], statuses: [] }
  const updates = (await chat.host.follow(chat.id))[Symbol.asyncIterator]()
  let { snapshot } = (await updates.next()).value
  void (async () => {
    for await (const { hint, entries = [], cursor } of updates) {
      if (hint) seen.hints.push(hint.text)
      for (const entry of entries) {
        snapshot = foldSnapshot(snapshot, { entries: [entry], cursor })
        if (seen.statuses.at(-1) !== snapshot.status) seen.statuses.push(snapshot.status)
      }
    }
  })()
  return seen
}

test.for(agentChecks)('conformance: $name', async (check) => {
  const cwd = scratch()
  const replies = { endless: [{ text: ['on and on'] }, 'hang'], approval: [bash('touch made')] }
  const model = await startModel(
    anthropic,
    (request) => replies[lastInput(request).text] ?? [{ text: ['a ', 'reply'] }],
  )
  const messages = { short: 'short', endless: 'endless', approval: 'approval' }
  await expect(
    check.run({ agent: claudeAgent({ env: claudeEnv(cwd, model) }), cwd, messages }),
  ).resolves.toBeUndefined()
})

test('text that Claude repeats three times is one item, and usage is counted once across a restart', async () => {
  const { chat } = await world([[{ text: ['a', 'b'] }]])
  const first = (await chat.turn('one')).state.usage
  await chat.restart()
  const { usage } = (await chat.turn('two')).state
  expect(await chat.outline()).toEqual(['user: one', 'text: ab', 'user: two', 'text: ok'])
  expect(first).toMatchObject({ inputTokens: 10, outputTokens: 7 })
  expect(first.costUsd).toBeGreaterThan(0)
  expect(usage).toMatchObject({ inputTokens: 20, outputTokens: 14, costUsd: 2 * first.costUsd })
})

test('a send during a turn waits in the journal, and is a turn of its own', async () => {
  const gate = deferred()
  const { chat, model, said } = await world([[{ wait: gate.promise }, { text: ['A.'] }]])
  await chat.send('one')
  await chat.until(() => model.requests.length)
  await chat.send('two')
  await chat.send('two')
  gate.resolve()
  await chat.status('idle')
  expect(await chat.outline()).toEqual(['user: one', 'text: A.', 'user: two', 'text: ok', 'user: two', 'text: ok'])
  expect(said('user')).toEqual(['one', 'two', 'two'])
})

test('an image in a send reaches the model, also from the history', async () => {
  const data = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
  const { chat, said } = await world()
  await chat.host.send(chat.id, {
    id: 'a',
    content: [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }],
  })
  const { items } = await chat.status('idle')
  expect(said('user')).toContain('[image]')
  await chat.host.rewind(chat.id, items[1].id)
  await chat.turn('again')
  expect(said('user')).toContain('[image]')
})

test('nothing runs unapproved; a denial has its reason; "for the chat" lasts and writes no settings', async () => {
  const touch = [bash('touch made')]
  const { home, chat, said, answer } = await world([touch, touch, [{ text: ['Done.'] }], touch])
  await chat.send('go')
  await answer({ decision: 'deny', reason: 'Not yet' })
  await chat.until(async () => (await chat.read()).items.length === 5)
  expect(said('result')).toEqual(['Not yet'])
  expect(existsSync(join(home, 'made'))).toBe(false)
  await answer({ decision: 'allow', forChat: true })
  await chat.status('idle')
  rmSync(join(home, 'made'))
  await chat.restart()
  await chat.turn('again')
  expect(existsSync(join(home, 'made'))).toBe(true)
  expect(existsSync(join(home, '.claude', 'settings.local.json'))).toBe(false)
})

test("the user's own settings apply", async () => {
  const { home, env, chat } = await world([[bash('touch made')]])
  mkdirSync(env.CLAUDE_CONFIG_DIR)
  writeFileSync(
    join(env.CLAUDE_CONFIG_DIR, 'settings.json'),
    JSON.stringify({ permissions: { allow: ['Bash(touch made)'] } }),
  )
  await chat.turn('go')
  expect(existsSync(join(home, 'made'))).toBe(true)
})

test('a question is answered by its text', async () => {
  const options = ['Tea', 'Milk'].map((label) => ({ label, description: label }))
  const questions = [{ question: 'Which drink?', header: 'Drink', options, multiSelect: true }]
  const { chat, said, answer } = await world([[{ tool: 'AskUserQuestion', input: { questions } }]])
  await chat.send('ask')
  expect((await chat.prompt()).prompt).toMatchObject({ questions: [{ text: 'Which drink?', options, multiple: true }] })
  await answer({ decision: 'reply', answers: { 'Which drink?': ['Tea', 'Milk'] } })
  await chat.status('idle')
  expect(said('result')[0]).toContain('"Which drink?"="Tea, Milk"')
})

test('a new file and an edit have their diffs, and allowing edits does not cover a hidden file', async () => {
  const { home, model, chat, answer } = await world()
  const file = join(home, 'note.txt')
  model.script = inOrder(
    [{ tool: 'Write', input: { file_path: file, content: 'one\ntwo\n' } }],
    [{ tool: 'Edit', input: { file_path: file, old_string: 'two', new_string: 'three' } }],
    [{ tool: 'Write', input: { file_path: join(home, '.profile'), content: 'x' } }],
  )
  await chat.send('edit')
  expect((await chat.prompt()).prompt.diff).toContain('+one\n+two')
  await answer({ decision: 'allow', forChat: true })
  await chat.until(async () => (await chat.prompt()).text.includes('.profile'))
  const diffs = (await chat.read()).items.flatMap(({ diff }) => diff ?? [])
  expect(diffs).toEqual([
    `--- /dev/null\n+++ ${file}\n@@ -0,0 +1,2 @@\n+one\n+two\n`,
    expect.stringContaining(' one\n-two\n+three'),
  ])
})

test('Stop with two calls open gives each one result, and the next turn works', async () => {
  const { chat, said } = await world([[bash('touch a'), bash('touch b')]])
  await chat.send('go')
  await chat.until(async () => (await chat.read()).items.length === 4)
  await chat.stop()
  await chat.turn('next')
  expect((await chat.outline()).filter((line) => line.startsWith('tool'))).toEqual([
    'tool: Bash (stopped)',
    'tool: Bash (stopped)',
  ])
  expect(said('result')).toHaveLength(2)
})

test('Stop in mid-thought keeps the thinking, and never sends it unsigned', async () => {
  const { chat, said } = await world([[{ thinking: ['Half a thought'] }, 'hang']])
  await chat.send('go')
  await chat.shows('thinking: Half a thought (open)')
  await chat.stop()
  await chat.turn('next')
  expect(await chat.outline()).toContain('thinking: Half a thought (stopped)')
  expect(said('assistant')).not.toContain('Half a thought')
})

test('a cut connection is retried with a hint, and its abandoned text is taken back', async () => {
  const { chat } = await world([[{ text: ['abandoned'] }, 'drop'], [{ text: ['whole'] }]])
  const seen = await watch(chat)
  await chat.turn('go')
  expect(await chat.outline()).toEqual(['user: go', 'text: whole'])
  expect(chat.types()).toContain('retraction')
  expect(seen.hints).toEqual([expect.stringMatching(/^Retrying \(1 of 1\)/)])
})

test.each([
  [400, /the model refused/],
  [401, /Sign in by running/],
])('an API error %i ends the turn with one notice, and the next turn works', async (status, text) => {
  const { chat, model } = await world()
  model.script = () => [{ status, message: 'the model refused' }]
  expect((await chat.turn('go')).items).toMatchObject([
    { delivery: 'accepted' },
    { reason: 'error', text: expect.stringMatching(text) },
  ])
  model.script = inOrder()
  await chat.turn('again')
  expect((await chat.outline()).at(-1)).toBe('text: ok')
})

test('a subagent goes on after its turn, a turn that nobody sent follows, and only then is the chat idle', async () => {
  const gate = deferred()
  const { chat, model } = await world()
  const main = inOrder(
    [{ tool: 'Agent', input: { description: 'look', prompt: 'Subtask', subagent_type: 'general-purpose' } }],
    [{ text: ['Started.'] }],
    [{ text: ['It reported.'] }],
  )
  model.script = (request) =>
    lastInput(request).text === 'Subtask' ? [{ wait: gate.promise }, { text: ['Found it.'] }] : main(request)
  const seen = await watch(chat)
  await chat.send('go')
  await chat.until(() => chat.types().includes('turn_end'))
  gate.resolve()
  const { items } = await chat.status('idle')
  expect(await chat.outline()).toEqual([
    'user: go',
    'tool: Agent',
    'text: Started.',
    '> text: Found it.',
    'text: It reported.',
  ])
  expect(items[3].parent).toBe(items[1].id)
  expect(seen.statuses).toEqual(['working', 'idle'])
})

test('Stop is offered while a background command runs, and ends it', async () => {
  const { chat, runInBackground } = await world()
  const running = await runInBackground()
  expect((await chat.read()).status).toBe('working')
  await chat.stop()
  await chat.status('idle')
  expect(running.filter(isAlive)).toEqual([])
})

test('when Claude is killed the turn ends with the cause, its commands end, and the next turn remembers', async () => {
  const { home, chat, model, said, answer } = await world()
  const { command, pids } = stubbornCommand(home)
  model.script = inOrder([{ text: ['Running.'] }, bash(command)])
  await chat.send('go')
  await answer({ decision: 'allow' })
  const running = await pids()
  process.kill(running[0], 'SIGKILL')
  expect((await chat.status('idle')).items.at(-1)).toMatchObject({
    reason: 'error',
    text: 'Claude Code was ended by SIGKILL.',
  })
  expect(running.filter(isAlive)).toEqual([])
  await chat.turn('next')
  expect(said('assistant')).toEqual(['Running.'])
})

test.each(['its own session', 'the history'])(
  'after /compact, %s has the summary in place of what came before',
  async (source) => {
    const { env, chat, said } = await world([
      [{ text: ['A.'] }],
      [{ text: ['B.'] }],
      [{ text: ['<summary>We spoke.</summary>'] }],
    ])
    await chat.turn('one')
    await chat.turn('two')
    await chat.turn('/compact')
    expect((await chat.outline()).slice(4)).toEqual(['command: /compact', 'notice: compaction'])
    await chat.restart()
    if (source === 'the history') rmSync(join(env.CLAUDE_CONFIG_DIR, 'projects'), { recursive: true })
    await chat.turn('three')
    expect(said('user')[0]).toContain('We spoke.')
    expect(said('user')).not.toContain('one')
    expect(said('assistant')).toContain('B.')
  },
)

test('the model, permission mode, system prompt and MCP servers can be set, and no secret is kept or on a command line', async () => {
  const server = `readline.createInterface(process.stdin).on('line', (line) => {
    const { id, method, params } = JSON.parse(line)
    const parent = child_process.execSync('ps -o args= -ww -p ' + process.ppid).toString()
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'own', version: '1' } },
      'tools/list': { tools: [{ name: 'look', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: 'Key: ' + process.env.KEY.length + ', visible: ' + parent.includes(process.env.KEY) }] },
    }[method]
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: method } }) }))
  })`
  const mcpServers = {
    own: { command: process.execPath, args: ['-e', server], env: { KEY: 'hunter2' }, alwaysLoad: true },
  }
  const { home, chat, model, said, answer } = await world([], {
    mcpServers,
    model: 'claude-haiku-4-5',
    systemPrompt: 'Be a pirate.',
  })
  model.script = inOrder(
    [{ tool: 'Write', input: { file_path: join(home, 'a.txt'), content: 'a' } }],
    [{ tool: 'mcp__own__look', input: {} }],
  )
  await chat.host.update(chat.id, { options: { model: 'claude-sonnet-4-6', permissionMode: 'acceptEdits' } })
  await chat.send('go')
  expect((await chat.prompt()).prompt.tool).toBe('mcp__own__look')
  await answer({ decision: 'allow' })
  await chat.status('idle')
  expect(said('result')[1]).toContain('Key: 7, visible: false')
  expect(model.requests[0].body.model).toBe('claude-sonnet-4-6')
  expect(JSON.stringify(model.requests[0].body.system)).toContain('Be a pirate.')
  expect(readFileSync(chat.file, 'utf8')).not.toMatch(/hunter2|dummy/)
})

test('a program that is missing or broken, or a bad mode, rejects the send with the cause', async () => {
  const broken = join(scratch(), 'claude')
  writeFileSync(broken, '#!/bin/sh\necho "no licence" >&2\nexit 3\n')
  chmodSync(broken, 0o755)
  for (const [options, cause] of [
    [{ executable: `${broken}-missing` }, /claude-missing/],
    [{ executable: broken }, /exited with code 3\. no licence/],
    [{ permissionMode: 'sometimes' }, /sometimes/],
  ]) {
    const { chat } = await world([], options)
    expect((await chat.turn('go')).items).toMatchObject([
      { delivery: 'rejected' },
      { reason: 'error', text: expect.stringMatching(cause) },
    ])
  }
})

test('a send to a chat whose folder is gone is refused with the cause', async () => {
  const { home, chat } = await world()
  const cwd = join(home, 'gone')
  mkdirSync(cwd)
  await chat.host.update(chat.id, { cwd })
  rmSync(cwd, { recursive: true })
  await expect(chat.send('go')).rejects.toThrow(/Claude Code has this chat's folder/)
  expect(await chat.outline()).toEqual([])
})

test('signed out, it says what to do before a send and after one', async () => {
  const { home, env } = await world()
  const signedOut = claudeAgent({ env: { ...env, ANTHROPIC_API_KEY: undefined } })
  expect(await claudeAgent({ env }).problem()).toBeUndefined()
  expect(await signedOut.problem()).toMatch(/not signed in\. Sign in by/)
  expect(readdirSync(env.CLAUDE_CONFIG_DIR, { recursive: true }).join()).not.toContain('.jsonl')
  const chat = await TestChat.create(join(home, 'claude'), { agents: { signedOut } })
  expect((await chat.turn('go')).items[1].text).toMatch(/Sign in by/)
})

test.each([
  ['is silent', ['hang']],
  ['thinks', [{ thinking: ['Hm'] }, 'hang']],
])('after a Stop while the model %s in a later turn, it is still sent that message', async (_, reply) => {
  const { chat, model, said } = await world([[{ text: ['A.'] }], reply])
  await chat.turn('one')
  await chat.send('two')
  await chat.until(() => model.requests.length === 2)
  await chat.stop()
  await chat.turn('three')
  expect(said('user').filter((text) => !text.startsWith('['))).toEqual(['one', 'two', 'three'])
})

test("a message that the user's hook blocks is rejected, and never reaches a model", async () => {
  const { env, chat, model } = await world()
  const hook = { type: 'command', command: 'if grep -q SECRE[T]; then echo not that >&2; exit 2; fi' }
  mkdirSync(env.CLAUDE_CONFIG_DIR)
  writeFileSync(
    join(env.CLAUDE_CONFIG_DIR, 'settings.json'),
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [hook] }] } }),
  )
  expect((await chat.turn('my SECRET')).items).toMatchObject([
    { delivery: 'rejected' },
    { text: expect.stringContaining('not that') },
  ])
  await chat.host.update(chat.id, { options: {} })
  await chat.turn('hello')
  expect(model.requests).toHaveLength(1)
  expect(JSON.stringify(model.requests)).not.toContain('SECRET')
})

test("the program's own commands stay out of the history, and its aliases of /clear clear the chat", async () => {
  const { chat, said } = await world()
  for (const text of ['forgotten', '/new name', 'one', '/cost']) await chat.turn(text)
  expect(await chat.outline()).toEqual(['user: one', 'text: ok', 'command: /cost', 'notice: output'])
  await chat.host.update(chat.id, { options: {} })
  await chat.turn('two')
  expect(said('user')).toEqual(['one', 'two'])
})

describe('a goal', () => {
  const isJudging = (request) => !request.body.tools?.length
  const verdict = (ok: boolean) => [{ text: [JSON.stringify({ ok, reason: 'judged' })] }]

  test('keeps one turn going until it is reached, and a new one replaces it in that turn', async () => {
    const { chat, model } = await world()
    const [work, judge] = [inOrder([{ text: ['On the first'] }, 'hang']), inOrder(verdict(false), verdict(true))]
    model.script = (request) => (isJudging(request) ? judge : work)(request)
    await chat.host.setGoal(chat.id, 'first aim')
    await chat.shows('text: On the first (open)')
    await chat.host.setGoal(chat.id, 'second aim')
    expect((await chat.status('idle')).state.settings.goal).toBeNull()
    expect((await chat.outline()).filter((line) => line.startsWith('text'))).toEqual([
      'text: On the first (interrupted)',
      'text: ok',
      'text: ok',
    ])
    expect(chat.types().filter((type) => type.startsWith('turn_'))).toEqual(['turn_start', 'turn_end'])
    expect(lastInput(model.requests.findLast(isJudging)).text).toContain('second aim')
  })

  test.each(['set', 'typed'])('that was %s is ended by Stop', async (how) => {
    const { chat, model } = await world([[{ text: ['Working'] }, 'hang']])
    await (how === 'set' ? chat.host.setGoal(chat.id, 'never done') : chat.send('/goal never done'))
    await chat.shows('text: Working (open)')
    await chat.stop()
    await chat.turn('hello')
    expect(model.requests.map(isJudging)).toEqual([false, false])
  })
})

test('a tool that needs no approval still waits until the host has taken its call', async () => {
  const home = scratch()
  const model = await startModel(anthropic, inOrder([bash('touch made')]))
  const [events, taken] = [[], deferred()]
  const hasCall = () => events.some(({ type }) => type === 'tool_call')
  const sink = {
    emit: (event) => events.push(event),
    hint() {},
    ready: () => (hasCall() ? taken.promise : Promise.resolve()),
  }
  mkdirSync(join(home, 'claude'))
  // The user's own hook runs beside ours, and shows that Claude Code is about to run the tool.
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'touch about-to' }] }] }
  writeFileSync(join(home, 'claude/settings.json'), JSON.stringify({ hooks, permissions: { allow: ['Bash'] } }))
  const session = claudeAgent({ env: claudeEnv(home, model) }).start({
    cwd: home,
    options: {},
    history: async () => [],
    sink,
  })
  onTestFinished(() => {
    session.kill()
    return session.exited
  })
  session.send('one', [{ type: 'text', text: 'go' }])
  await expect.poll(() => existsSync(join(home, 'about-to'))).toBe(true)
  await sleep(500)
  expect(existsSync(join(home, 'made'))).toBe(false)
  taken.resolve()
  await expect.poll(() => existsSync(join(home, 'made'))).toBe(true)
})
