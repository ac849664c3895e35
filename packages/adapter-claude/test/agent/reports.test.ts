import { join } from 'node:path'
import { anthropic, deferred, inOrder, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { bash, world } from './world.ts'

// What the real Claude Code says beside the conversation.

test('a reply that Claude Code withdraws leaves the chat and the history', async () => {
  const malformed = [{ text: ['Withdrawn.'] }, { stopReason: 'tool_use' }]
  const { chat, model, loseSession } = await world([malformed, [{ text: ['Kept.'] }]])
  await chat.turn('go')
  expect((await chat.outline()).filter((line) => line.startsWith('text'))).toEqual(['text: Kept.'])
  await loseSession()
  await chat.turn('next')
  expect(JSON.stringify(model.requests.at(-1).said)).not.toContain('Withdrawn.')
})

test('a call that is denied without a question has a notice that says why', async () => {
  const { chat, notices } = await world([[bash('touch made')]], { permissionMode: 'dontAsk' })
  await chat.turn('go')
  expect(await notices()).toEqual(['Claude Code denied Bash without asking. The permission mode does not allow it.'])
})

test('a hook that fails and an MCP server that does not start are each told of once', async () => {
  const { chat, notices, setSettings } = await world([], {
    mcpServers: { broken: { command: 'false', alwaysLoad: true } },
  })
  setSettings({ hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'echo no disk >&2; exit 1' }] }] } })
  await chat.turn('one')
  await chat.turn('two')
  expect((await notices()).sort()).toEqual([
    'The MCP server broken could not be reached, so its tools are missing.',
    'The UserPromptSubmit hook failed. no disk',
  ])
})

test('a plugin with a wrong path is told of once', async () => {
  const path = join(scratch(), 'missing')
  const { chat, notices } = await world([], { plugins: [{ type: 'local', path }] })
  await chat.turn('one')
  await chat.turn('two')
  expect(await notices()).toEqual([expect.stringContaining(`The plugin ${path} has an error. Path not found`)])
})

test('a reply from another model than the one that failed says so', async () => {
  const { chat, model, notices } = await world()
  const isFirstModel = ({ body }) => body.model === model.requests[0].body.model
  model.script = (request) => [isFirstModel(request) ? { status: 400, message: 'not today' } : { text: ['ok'] }]
  const { state } = await chat.turn('go')
  expect(await notices()).toEqual([expect.stringMatching(/^Switched to/)])
  expect(state.inForce.model).toBe(model.requests.at(-1).body.model)
})

test('the context is as full as the last request and its reply, and emptier after a compaction', async () => {
  const long = [{ text: ['word '.repeat(20_000)] }]
  const { chat, model } = await world([long], {}, { window: 200_000, expectRefusals: true })
  await chat.turn('one')
  const { context } = (await chat.turn('two')).state
  expect(context).toEqual({ tokens: anthropic.tokens(model.requests.at(-1).body) + 7, window: 200_000 })
  await chat.turn('three')
  const compacted = (await chat.turn('/compact')).state.context
  expect(compacted.tokens).toBeLessThan(context.tokens - 15_000)
  expect(compacted.tokens).toBeGreaterThan(5000)
})

test.each([
  [{}, 400_000],
  [{ CLAUDE_CODE_AUTO_COMPACT_WINDOW: '600000' }, 600_000],
  [{ DISABLE_AUTO_COMPACT: '1' }, 1_000_000],
])('with %j the window is %i from the first reply, and after a change of mode', async (env, window) => {
  const { chat, model, change } = await world([], {}, { env })
  expect((await chat.turn('one')).state.context.window).toBe(window)
  const release = deferred()
  model.script = inOrder([{ text: ['Hm'] }, { wait: release.promise }, bash('ls')])
  await chat.send('two')
  await chat.until(() => chat.text().includes('"Hm"'))
  await change({ permissionMode: 'acceptEdits' })
  release.resolve()
  expect((await chat.status('idle')).state.context.window).toBe(window)
})

test("a subscription's limits are reported with their resets, and so is the one that is reached", async () => {
  const env = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'dummy', CLAUDE_CODE_MAX_RETRIES: '0' }
  const { chat, model } = await world([[{ text: ['ok'] }], [{ status: 429, message: 'limit' }]], {}, { env })
  const [soon, later] = [3600, 86_400].map((seconds) => Math.floor(Date.now() / 1000) + seconds)
  const report = (status: string, used: number) => {
    const fields = {
      status,
      reset: soon,
      'representative-claim': 'five_hour',
      '5h-utilization': used,
      '5h-reset': soon,
    }
    const all = Object.entries({ ...fields, '7d-utilization': 0.1, '7d-reset': later })
    model.headers = Object.fromEntries(all.map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, `${value}`]))
  }
  report('allowed', 0.4)
  expect((await chat.turn('one')).state.rateLimits).toEqual([
    { id: 'five_hour', label: '5-hour limit', used: 0.4, resetsAt: new Date(soon * 1000).toJSON(), isReached: false },
    { id: 'seven_day', label: 'Weekly limit', used: 0.1, resetsAt: new Date(later * 1000).toJSON(), isReached: false },
  ])
  report('rejected', 1.02)
  await chat.send('two')
  await expect
    .poll(async () => (await chat.read()).state.rateLimits)
    .toMatchObject([{ used: 1, isReached: true }, { isReached: false }])
})
