import { claudeAgent } from '@inkfirst/adapter-claude'
import { codexAgent } from '@inkfirst/adapter-codex'
import {
  anthropic,
  claudeEnv,
  codexEnv,
  lastInput,
  type ModelServer,
  openai,
  scratch,
  startModel,
  type Script,
  TestChat,
} from '@inkfirst/lab'
import { expect, test } from 'vitest'

const TURNS = 24

/** Each reply to a turn fills a twentieth of the window, and a summary is short. */
function filling(window: number): Script {
  const long = [{ thinking: ['hm'] }, { text: ['word'.repeat(window / 20)] }]
  return (request) => (/^turn \d+$/.test(lastInput(request)!.text) ? long : [{ text: ['Summary'] }])
}

async function outgrowWindow(home: string, agent, model: ModelServer) {
  const chat = await TestChat.create(home, { agents: { agent } })
  for (let turn = 0; turn < TURNS; turn++) await chat.turn(`turn ${turn}`)
  const ends = chat.lines().filter(({ type }) => type === 'turn_end')
  expect(ends.map(({ outcome }) => outcome)).toEqual(Array(TURNS).fill('done'))
  expect(chat.types()).toContain('compaction')
  return model.requests.at(-1)!.said.map(({ text }) => text)
}

test('Claude Code compacts by itself in a small window, and goes on', async () => {
  const home = scratch()
  const model = await startModel(anthropic, filling(100_000), { window: 100_000, expectRefusals: true })
  await outgrowWindow(home, claudeAgent({ env: claudeEnv(home, model) }), model)
  // It keeps its last reply after the summary, and drops that reply's thinking only once it is refused.
  expect(new Set(model.refusals.map(({ rule }) => rule))).toEqual(new Set(['thinking-binding']))
})

test.each(['scripted', 'OpenAI'] as const)(
  'Codex compacts by itself in a small window with a provider named %s, and goes on',
  async (providerName) => {
    const home = scratch()
    const model = await startModel(openai, filling(40_000), { window: 40_000 })
    const said = await outgrowWindow(home, codexAgent({ env: codexEnv(home, model, { providerName }) }), model)
    expect(said.includes('[compaction]')).toBe(providerName === 'OpenAI')
  },
)
