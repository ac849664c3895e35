import { inOrder, scratch, startModel, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { claude, codex } from './providers.ts'

test('a chat goes from Claude to Codex and back, and each is sent all that came before', async () => {
  const home = scratch()
  const [claudeModel, codexModel] = await Promise.all(
    [claude, codex].map(({ name, dialect, shell }) =>
      startModel(
        dialect,
        inOrder([{ thinking: [`${name} thought`] }, shell(`echo ${name}-ran`)], [{ text: [`${name} said`] }]),
      ),
    ),
  )
  const agents = {
    claude: claude.agent(claude.env(home, claudeModel)),
    codex: codex.agent(codex.env(home, codexModel)),
  }
  const chat = await TestChat.create(home, { agents })
  const heard = (model) =>
    model.requests
      .at(-1)
      .said.flatMap(({ role, text }) => (role === 'system' ? [] : `${role}: ${/\w+-ran/.exec(text) ?? text}`))

  await chat.turn('one')
  await chat.host.update(chat.id, { agent: 'codex', options: { permissionMode: 'never danger-full-access' } })
  await chat.turn('two')
  expect(heard(codexModel).slice(0, 5)).toEqual([
    'user: one',
    'call: Bash',
    'result: claude-ran',
    'assistant: claude said',
    'user: two',
  ])

  await chat.host.update(chat.id, { agent: 'claude' })
  await chat.turn('three')
  expect(heard(claudeModel).slice(-6)).toEqual([
    'assistant: claude said',
    'user: two',
    expect.stringMatching(/^call: /),
    'result: codex-ran',
    'assistant: codex said',
    'user: three',
  ])
  expect(heard(claudeModel)).not.toContain('assistant: codex thought')
  expect(await chat.outline()).toContain('thinking: codex thought')
})
