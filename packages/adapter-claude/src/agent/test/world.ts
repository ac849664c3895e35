import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { anthropic, claudeEnv, inOrder, scratch, startModel, TestChat } from '@inkfirst/lab'
import { claudeAgent } from '../agent.ts'

// The real Claude Code, against a scripted model on loopback.

export const bash = (command: string, more = {}) => ({ tool: 'Bash', input: { command, ...more } })

export async function world(replies = [], options = {}) {
  const home = scratch()
  const model = await startModel(anthropic, inOrder(...replies))
  const env = claudeEnv(home, model)
  const chat = await TestChat.create(home, { agents: { claude: claudeAgent({ env, ...options }) } })
  const said = (role: string) => model.requests.at(-1)!.said.flatMap((block) => (block.role === role ? block.text : []))
  const answer = async (given) => chat.host.answer(chat.id, (await chat.prompt()).id, given)
  const setSettings = (settings, folder = env.CLAUDE_CONFIG_DIR) => {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings))
  }
  return { home, model, env, chat, said, answer, setSettings }
}
