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

test('a reply from another model than the one that failed says so', async () => {
  const { chat, model, notices } = await world()
  const isFirstModel = ({ body }) => body.model === model.requests[0].body.model
  model.script = (request) => [isFirstModel(request) ? { status: 400, message: 'not today' } : { text: ['ok'] }]
  const { state } = await chat.turn('go')
  expect(await notices()).toEqual([expect.stringMatching(/^Switched to/)])
  expect(state.inForce.model).toBe(model.requests.at(-1).body.model)
})
