import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { anthropic, claudeEnv, inOrder, scratch, startModel, stubbornCommand, TestChat } from '@inkfirst/lab'
import { claudeAgent } from '../../src/agent/agent.ts'

// The real Claude Code, against a scripted model on loopback.

export const bash = (command: string, more = {}) => ({ tool: 'Bash', input: { command, ...more } })

export async function world(replies = [], options = {}, { env: moreEnv = {}, ...server } = {}) {
  const home = scratch()
  const model = await startModel(anthropic, inOrder(...replies), server)
  const env = { ...claudeEnv(home, model), ...moreEnv }
  const chat = await TestChat.create(home, { agents: { claude: claudeAgent({ env, ...options }) } })
  const said = (role: string) => model.requests.at(-1)!.said.flatMap((block) => (block.role === role ? block.text : []))
  const answer = async (given) => chat.host.answer(chat.id, (await chat.prompt()).id, given)
  const setSettings = (settings, folder = env.CLAUDE_CONFIG_DIR) => {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings))
  }
  /** Makes the next turn start from the history. */
  const loseSession = async () => {
    await chat.restart()
    rmSync(join(env.CLAUDE_CONFIG_DIR, 'projects'), { recursive: true })
  }
  /** A turn that leaves a command running. Returns its process ids. */
  const runInBackground = async () => {
    const { command, pids } = stubbornCommand(home)
    model.script = inOrder([bash(command, { run_in_background: true })])
    await chat.send('go')
    await answer({ decision: 'allow' })
    const running = await pids()
    await chat.until(() => chat.types().includes('turn_end'))
    return running
  }
  const sessions = () => chat.lines().filter(({ type }) => type === 'session').length
  const notices = async () => (await chat.read()).items.flatMap(({ kind, text }) => (kind === 'notice' ? text : []))
  return { runInBackground, loseSession, sessions, notices, home, model, env, chat, said, answer, setSettings }
}
