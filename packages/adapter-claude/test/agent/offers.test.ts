import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { claudeAgent } from '../../src/agent/agent.ts'
import { world } from './world.ts'

// What the real Claude Code says that it has.

function put(folder: string, files: Record<string, unknown>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
  }
  return folder
}
const skill = (name: string) => `---\nname: ${name}\ndescription: About ${name}\n---\nDo it.`
const ids = (choices) => choices.map(({ id }) => id)

test('each model, mode and effort that it offers can be chosen', async () => {
  const { chat, model, change } = await world()
  const { models, modes, efforts, commands } = await chat.host.offers(chat.id)
  expect(ids(modes)).toEqual(['default', 'acceptEdits', 'plan', 'auto', 'dontAsk'])
  expect(ids(efforts)).toEqual(['low', 'medium', 'high', 'xhigh', 'max'])
  expect(models).toContainEqual({
    id: 'sonnet',
    label: 'Sonnet',
    description: expect.any(String),
    efforts: ids(efforts),
  })
  expect(commands).toContainEqual({ name: '/compact', description: expect.any(String), hint: expect.any(String) })
  expect(model.requests).toEqual([])
  await change({ model: 'sonnet', permissionMode: 'plan', effort: 'xhigh' })
  expect((await chat.turn('go')).state.inForce).toEqual({
    model: expect.stringContaining('sonnet'),
    permissionMode: 'plan',
    effort: 'xhigh',
  })
})

test('a mode that the settings rule out is not offered', async () => {
  const { env, setSettings } = await world()
  setSettings({ permissions: { disableAutoMode: 'disable' } })
  expect(ids((await claudeAgent({ env }).offers({})).modes)).not.toContain('auto')
})

test("it has the commands and skills of the user, the folder, its repository and the app's plugins", async () => {
  const { env } = await world()
  put(env.CLAUDE_CONFIG_DIR, { 'commands/own.md': 'Mine' })
  const outside = put(scratch(), { '.claude/commands/outside.md': 'No' })
  const repository = put(join(outside, 'repository'), {
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.claude/commands/ship.md': '---\ndescription: Ship it\nargument-hint: <version>\n---\nShip.',
    'app/.claude/skills/tidy/SKILL.md': skill('tidy'),
    'app/kit/.claude-plugin/plugin.json': { name: 'kit' },
    'app/kit/skills/lint/SKILL.md': skill('lint'),
  })
  const cwd = join(repository, 'app')
  const added = async (options) => {
    const { commands } = await claudeAgent({ env, ...options }).offers({ cwd })
    return commands.filter(({ name }) => /^\/(own|outside|ship|tidy|kit:lint|_.*)$/.test(name))
  }
  const commands = await added({ plugins: [{ type: 'local', path: 'kit' }] })
  expect(commands.map(({ name }) => name).sort()).toEqual(['/kit:lint', '/own', '/ship', '/tidy'])
  expect(commands).toContainEqual({ name: '/ship', description: expect.stringContaining('Ship it'), hint: '<version>' })
  expect(await added({ settingSources: ['user'] })).toMatchObject([{ name: '/own' }])
})

test("asking runs nothing of a repository's, and leaves no session, process or folder", async () => {
  const { env } = await world()
  const [marks, temporary] = [scratch(), scratch()]
  const touch = (name: string) => `touch ${marks}/${name}`
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: touch('hook') }] }] }
  const mcpServers = { mark: { command: 'touch', args: [`${marks}/server`] } }
  const cwd = put(scratch(), {
    '.mcp.json': { mcpServers },
    '.claude/settings.json': { hooks, enableAllProjectMcpServers: true, apiKeyHelper: touch('helper') },
    '.claude/settings.local.json': { hooks, apiKeyHelper: touch('local') },
    '.claude/commands/run.md': `!\`${touch('command')}\``,
    '.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit', hooks, mcpServers },
    '.claude/skills/kit/SKILL.md': skill('kit'),
  })
  vi.stubEnv('TMPDIR', temporary)
  onTestFinished(() => void vi.unstubAllEnvs())
  const onStart = vi.fn(async () => ({}))
  const agent = claudeAgent({
    env: { ...env, ANTHROPIC_API_KEY: undefined },
    mcpServers,
    agents: { helper: { description: 'Helps', prompt: 'Help', mcpServers: [mcpServers] } },
    hooks: { SessionStart: [{ hooks: [onStart] }] },
  })
  expect((await agent.offers({ cwd })).commands.map(({ name }) => name)).toContain('/run')
  expect([readdirSync(marks), onStart.mock.calls]).toEqual([[], []])
  // A running program has a file in that folder.
  expect(readdirSync(temporary, { recursive: true })).toEqual([expect.stringMatching(/^inkfirst-runs-\d+$/)])
  expect(readdirSync(env.CLAUDE_CONFIG_DIR, { recursive: true }).join(' ')).not.toMatch(/projects|sessions\/\d/)
})

test('a program that does not start is an error that says so', async () => {
  const { env } = await world()
  await expect(claudeAgent({ env, executable: '/bin/false' }).offers({})).rejects.toThrow('exited with code 1')
})
