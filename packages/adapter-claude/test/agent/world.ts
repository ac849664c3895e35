import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { textContent } from '@inkfirst/core'
import { anthropic, claudeEnv, inOrder, scratch, startModel, stubbornCommand, TestChat } from '@inkfirst/lab'
import { claudeAgent } from '../../src/agent/agent.ts'

// The real Claude Code, against a scripted model on loopback.

export const bash = (command: string, more = {}) => ({ tool: 'Bash', input: { command, ...more } })

/** A command that needs no approval in the mode `acceptEdits`, and runs until it is released. */
export function heldCommand(home: string) {
  const pipe = join(home, 'pipe')
  execFileSync('mkfifo', [pipe])
  // Opening a pipe waits for its reader.
  const running = open(pipe, 'w')
  return { call: bash(`cat ${pipe}`), running, release: async () => (await running).close() }
}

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
  const steer = (text: string, ...attachments) =>
    chat.host.send(chat.id, { id: text, content: [...textContent(text), ...attachments], steer: true })
  const change = (chosen) => chat.host.update(chat.id, { options: chosen })
  const sessions = () => new Set(chat.lines().flatMap(({ type, id }) => (type === 'session' ? id : []))).size
  const notices = async () => (await chat.read()).items.flatMap(({ kind, text }) => (kind === 'notice' ? text : []))
  return {
    steer,
    change,
    runInBackground,
    loseSession,
    sessions,
    notices,
    home,
    model,
    env,
    chat,
    said,
    answer,
    setSettings,
  }
}
