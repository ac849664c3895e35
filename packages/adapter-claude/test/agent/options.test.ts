import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'
import { claudeAgent } from '../../src/agent/agent.ts'
import { bash, world } from './world.ts'

// The SDK's options, on the real Claude Code.

const hook = (event: string, callback) => ({ [event]: [{ hooks: [callback] }] })
const deciding = (permissionDecision: string) =>
  hook('PreToolUse', async () => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } }))
const token = (seed: string) => `${seed}7Hq2Lx9Vb4Nc8Rt1Zk5Wm3`

test('tools, agents, a prompt and hooks reach the program, and our own hooks still run', async () => {
  const seen = vi.fn(async () => ({}))
  const { home, chat, model, answer } = await world(
    [[{ tool: 'Write', input: { file_path: 'a', content: '\tx\n' } }]],
    {
      tools: ['Agent', 'Write'],
      agents: { painter: { description: 'Paints fences', prompt: 'Paint' } },
      systemPrompt: { type: 'custom', prompt: 'You are a decorator.' },
      hooks: { ...hook('PreToolUse', seen), ...hook('PostToolUse', seen) },
    },
  )
  await chat.send('go')
  await answer({ decision: 'allow' })
  const { items } = await chat.status('idle')
  const { body } = model.requests[0]
  expect(body.tools.map(({ name }) => name).filter((name) => !name.endsWith('Placeholder'))).toEqual(['Agent', 'Write'])
  expect(JSON.stringify(body)).toContain('Paints fences')
  expect(body.system.at(-1).text).toBe('You are a decorator.')
  expect(seen.mock.calls.map(([input]) => input.hook_event_name)).toEqual(['PreToolUse', 'PostToolUse'])
  expect(JSON.stringify(items.find(({ kind }) => kind === 'tool'))).toContain('+\\tx')
  expect(existsSync(join(home, 'a'))).toBe(true)
})

test("forChat gets the chat, its options go before the agent's, and deleting the chat still erases its session", async () => {
  const seen = vi.fn(async () => ({}))
  const forChat = vi.fn(({ id }) => ({
    tools: ['Bash'],
    model: 'sonnet',
    effort: 'max',
    env: { CHAT: id },
    hooks: hook('Stop', seen),
  }))
  const place = await world([[bash('printenv CHAT')]], { tools: [], model: 'opus', hooks: hook('Stop', seen), forChat })
  const { home, env, chat, model, said, answer } = place
  await chat.host.update(chat.id, { metadata: { team: 'red' }, options: { effort: 'low' } })
  await chat.send('go')
  await answer({ decision: 'allow' })
  await chat.status('idle')
  expect(forChat.mock.calls).toEqual([
    [{ id: 'chat', metadata: { team: 'red' }, cwd: home, options: { model: 'opus', effort: 'low' } }],
  ])
  expect(model.requests[0].body).toMatchObject({
    model: expect.stringContaining('sonnet'),
    output_config: { effort: 'low' },
  })
  expect([said('result'), seen.mock.calls.length]).toEqual([['chat'], 2])
  await chat.host.remove(chat.id)
  expect(readdirSync(join(env.CLAUDE_CONFIG_DIR, 'projects'), { recursive: true }).join()).not.toContain('.jsonl')
})

test("credentials in a settings file and in a chat's own options are masked", async () => {
  const settings = join(scratch(), 'settings.json')
  writeFileSync(settings, JSON.stringify({ env: { FILE_TOKEN: token('a') } }))
  const forChat = () => ({ env: { CHAT_TOKEN: token('b') }, allowedTools: ['Bash(printenv:*)'] })
  const { chat, said } = await world([[bash('printenv FILE_TOKEN CHAT_TOKEN')]], { settings, forChat })
  await chat.turn('go')
  expect(said('result')).toEqual([`${token('a')}\n${token('b')}`])
  expect(chat.text()).toContain('[secret: FILE_TOKEN]\\n[secret: CHAT_TOKEN]')
  expect(chat.text()).not.toContain(token(''))
})

test.each([
  [{ allowedTools: ['Bash(touch:*)'] }, 'This app lets Claude Code use these without asking: Bash(touch:*).'],
  [{ settings: { permissions: { allow: ['Bash'] } } }, 'This app lets Claude Code use these without asking: Bash.'],
  [{ hooks: deciding('allow') }, 'A hook of this app lets Claude Code use Bash without asking.'],
  [
    {
      hooks: hook('PermissionRequest', async () => ({
        hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
      })),
    },
    'A hook of this app lets Claude Code use Bash without asking.',
  ],
])("the app's leave is journalled once, before the first call runs (%#)", async (options, notice) => {
  const { home, chat, notices } = await world([[bash('touch a')], [bash('touch b')]], options)
  await chat.turn('go')
  expect(await notices()).toEqual([notice])
  expect(chat.text().indexOf(notice)).toBeLessThan(chat.text().indexOf('"tool_result"'))
  expect(existsSync(join(home, 'b'))).toBe(true)
})

test("a hook can't defer a call, which would run unasked in the next session", async () => {
  const { home, chat, said } = await world([[bash('touch a')]], { hooks: deciding('defer') })
  await chat.turn('go')
  expect(said('result')).toEqual([expect.stringContaining('deferred')])
  expect(existsSync(join(home, 'a'))).toBe(false)
})

test('`stderr` gets what the program prints, and `problem` uses the settings that the app gave', async () => {
  const { env } = await world()
  const signedOut = { ...env, ANTHROPIC_API_KEY: undefined }
  expect(await claudeAgent({ env: signedOut, settings: { apiKeyHelper: 'echo dummy' } }).problem()).toBeUndefined()
  const stderr = vi.fn()
  expect(await claudeAgent({ env, stderr, extraArgs: { autocompact: 'often' } }).problem()).toContain('autocompact')
  expect(stderr.mock.calls.join()).toContain('autocompact')
})

test.each([
  ['canUseTool', { canUseTool: () => {} }],
  ['resume', { resume: 'other' }],
  ['persistSession', { persistSession: false }],
  ['hook', { hook: {} }],
  ['extraArgs.dangerously-skip-permissions', { extraArgs: { 'dangerously-skip-permissions': null } }],
  ['extraArgs.settings', { extraArgs: { settings: '{}' } }],
  ['settings.useAutoModeDuringPlan', { settings: { useAutoModeDuringPlan: true } }],
  ['settings.permissions.defaultMode', { settings: { permissions: { defaultMode: 'acceptEdits' } } }],
  ['settings.env.CLAUDE_CONFIG_DIR', { settings: { env: { CLAUDE_CONFIG_DIR: 'elsewhere' } } }],
  ['agents.lax.permissionMode', { agents: { lax: { permissionMode: 'acceptEdits' } } }],
  ['agents.eager.initialPrompt', { agents: { eager: { initialPrompt: 'Start' } } }],
])('the option %s is refused', (name, options) => {
  expect(() => claudeAgent(options)).toThrow(`claudeAgent refuses the option \`${name}\`: `)
})

test.each([
  ['cwd', { forChat: () => ({ cwd: 'elsewhere' }) }],
  ['executable', { forChat: () => ({ executable: 'other' }) }],
  ['env.HOME', { forChat: () => ({ env: { HOME: 'elsewhere' } }) }],
  ['forChat', { forChat: async () => ({}) }],
  ['settings.model', { settings: '{ "model": "haiku" }' }],
  ['settings', { settings: 'no-such-file.json' }],
])('the option %s fails the turn before the program starts', async (name, options) => {
  const { chat, notices, sessions } = await world([], options)
  await chat.send('go')
  await expect.poll(notices).toEqual([expect.stringContaining(`refuses the option \`${name}\``)])
  expect(sessions()).toBe(0)
})
