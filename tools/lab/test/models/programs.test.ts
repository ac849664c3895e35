import { anthropic, claudeEnv, codexEnv, openai, scratch, startModel, type Step, TestChat } from '@inkfirst/lab'
import { claudeAgent } from '@inkfirst/adapter-claude'
import { codexAgent } from '@inkfirst/adapter-codex'
import { expect, test } from 'vitest'

const codex = (providerName) => (home, model) => codexAgent({ env: codexEnv(home, model, { providerName }) })

test.each([
  { name: 'Claude Code', dialect: anthropic, window: 100_000, agent: (home, model) => claudeAgent({ env: claudeEnv(home, model) }), isRemote: false },
  { name: 'Codex', dialect: openai, window: 40_000, agent: codex('scripted'), isRemote: false },
  { name: 'Codex, with a provider named OpenAI,', dialect: openai, window: 40_000, agent: codex('OpenAI'), isRemote: true },
])('$name compacts by itself in a small window, and goes on', async ({ dialect, window, agent, isRemote }) => {
  const home = scratch()
  const TURNS = 24
  // Each reply to a turn takes a twentieth of the window, and a summary is short.
  const long: Step[] = [{ thinking: ['hm'] }, { text: ['word '.repeat(window / 25)] }]
  const model = await startModel(
    dialect,
    ({ said }) => (/^turn \d+$/.test(said.findLast(({ role }) => role === 'user')!.text) ? long : [{ text: ['Summary'] }]),
    { window },
  )
  const chat = await TestChat.create(home, { agents: { agent: agent(home, model) } })
  for (let turn = 0; turn < TURNS; turn++) await chat.turn(`turn ${turn}`)

  const ends = chat.lines().filter(({ type }) => type === 'turn_end')
  expect(ends.map(({ outcome }) => outcome)).toEqual(Array(TURNS).fill('completed'))
  expect(chat.types()).toContain('compaction')
  const { said } = model.requests.at(-1)!
  expect(said.some(({ text }) => text === '[compaction]')).toBe(isRemote)
  // Both programs send back the thinking that was signed since they compacted.
  expect(said).toContainEqual({ role: 'assistant', text: 'hm' })
})
