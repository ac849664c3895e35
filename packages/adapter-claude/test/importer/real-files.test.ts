import { join } from 'node:path'
import { anthropic, claudeEnv, lastInput, outline, scratch, startModel, type Step, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { claudeAgent } from '../../src/agent/agent.ts'
import { claudeImporter } from '../../src/importer/index.ts'

// The real Claude Code writes the files, against a scripted model on loopback.

const REPLIES: Record<string, Step[]> = {
  run: [{ thinking: ['Hmm'] }, { tool: 'Bash', input: { command: 'echo ran' } }],
  delegate: [{ tool: 'Agent', input: { description: 'Look', prompt: 'look', run_in_background: false } }],
  look: [{ text: ['found'] }],
}

test("a host's own session is not listed twice, and its files import as the chat that was seen", async () => {
  const home = scratch()
  const model = await startModel(anthropic, (request) => REPLIES[lastInput(request)!.text] ?? [{ text: ['done'] }])
  const importer = claudeImporter({ configDir: join(home, 'claude') })
  const agents = { claude: claudeAgent({ env: claudeEnv(home, model) }) }
  const chat = await TestChat.create(home, { agents, importers: [importer] })
  for (const words of ['run', 'delegate', '/compact']) await chat.turn(words)
  await chat.restart()
  expect((await chat.host.list()).chats).toMatchObject([{ id: chat.id }])

  const [old] = await importer.list()
  for await (const result of chat.host.import([old!.path])) expect(result.error).toBeUndefined()
  expect(outline(await chat.host.read(old!.id))).toEqual([
    'user: run',
    'thinking: Hmm',
    'tool: Bash',
    'text: done',
    'user: delegate',
    'tool: Agent',
    '> notice: info',
    '> text: found',
    'text: done',
    'notice: compaction',
    'command: /compact',
    'notice: output',
  ])
})
