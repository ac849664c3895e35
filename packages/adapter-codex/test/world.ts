import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Agent, AgentEvent, AgentOptions, Item, ItemOf } from '@inkfirst/core'
import {
  codexEnv,
  type ModelServer,
  openai,
  scratch,
  type Script,
  startModel,
  type Step,
  TestChat,
} from '@inkfirst/lab'
import { onTestFinished } from 'vitest'
import { consult } from '../src/agent/consult.ts'
import { codexAgent, type CodexOptions } from '../src/index.ts'

export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='

/** Codex's sandbox needs kernel features that not every machine has, so tests that run commands go without it. */
export const FREE = 'never danger-full-access'
export const ASKING = 'untrusted danger-full-access'

export const say = (...text: string[]): Step => ({ text })
export const run = (cmd: string, more?: object): Step => ({ tool: 'exec_command', input: { cmd, ...more } })
export const patch = (body: string): Step => ({
  tool: 'apply_patch',
  input: { input: `*** Begin Patch\n${body}\n*** End Patch` },
})

/** A shell command that waits until `open` is called. */
export function gate(home: string, name = 'gate') {
  const file = join(home, name)
  return { command: `until [ -e ${file} ]; do sleep 0.05; done`, open: () => writeFileSync(file, '') }
}

export interface Setup extends CodexOptions {
  /** More lines for config.toml. */
  settings?: string
  providerName?: 'scripted' | 'OpenAI'
  /** The model's window, which Codex is told. */
  window?: number
}

/** The real Codex in a scratch home, with a scripted model. */
export async function codexWorld(script?: Script, { settings, providerName, window, ...options }: Setup = {}) {
  const home = scratch()
  const model = await startModel(openai, script, { window })
  const env = codexEnv(home, model, { settings, providerName })
  const agent = codexAgent({ env, permissionMode: FREE, ...options })
  return { home, model, env, agent }
}

/** The same, under a real host. */
export async function codexChat(script?: Script, setup?: Setup) {
  const world = await codexWorld(script, setup)
  const hints: string[] = []
  const agent: Agent = {
    ...world.agent,
    start: (context) =>
      world.agent.start({ ...context, sink: { ...context.sink, hint: ({ text }) => void hints.push(text) } }),
  }
  return { ...world, hints, chat: await TestChat.create(world.home, { agents: { codex: agent } }) }
}

/** A session with no host, for what a host would never let happen on cue. */
export function bareSession(agent: Agent, cwd: string, resume?: string, options: AgentOptions = {}) {
  const events: AgentEvent[] = []
  const sink = { emit: (event: AgentEvent) => void events.push(event), hint() {}, ready: () => Promise.resolve() }
  const session = agent.start({ cwd, options, resume, history: () => Promise.resolve([]), sink })
  const end = () => {
    session.kill()
    return session.exited
  }
  onTestFinished(end)
  const ends = () => events.filter((event) => event.type === 'turn_end')
  return { session, events, ends, end, types: () => events.map(({ type }) => type) }
}

/** What the model was last given, less Codex's own instructions. */
export function heard(model: ModelServer, index = -1): string[] {
  return model.requests.at(index)!.said.flatMap(({ role, text }) => (role === 'system' ? [] : `${role}: ${text}`))
}

export async function itemsOf<K extends Item['kind']>(chat: TestChat, kind: K) {
  return (await chat.read()).items.filter((item) => item.kind === kind) as ItemOf<K>[]
}

/** The Codex threads that the chat has used, in order. */
export function threadsOf(chat: TestChat): string[] {
  return [...new Set(chat.lines().flatMap((line) => (line.type === 'session' ? (line.id as string) : [])))]
}

export function rolloutsIn(env: Record<string, string>): string[] {
  const folder = join(env.CODEX_HOME!, 'sessions')
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return names.filter((name) => name.endsWith('.jsonl')).map((name) => join(folder, name))
}

/** Gives the user a trusted hook for each of these events. */
export async function setHooks(env: Record<string, string>, home: string, commands: Record<string, string>) {
  const hooks = Object.entries(commands).map(([event, command]) => [event, [{ hooks: [{ type: 'command', command }] }]])
  writeFileSync(join(env.CODEX_HOME!, 'hooks.json'), JSON.stringify({ hooks: Object.fromEntries(hooks) }))
  const { data } = await consult({ env }, (codex) => codex.request('hooks/list', { cwds: [home] }))
  const trust = data[0].hooks.map(({ key, currentHash }) => `hooks.state."${key}".trusted_hash = "${currentHash}"\n`)
  writeFileSync(join(env.CODEX_HOME!, 'config.toml'), trust.join(''), { flag: 'a' })
}

export const PROVIDER_NAMES = ['scripted', 'OpenAI'] as const

/** The items of a request, less Codex's own instructions and its description of the machine. */
export function sentItems(model: ModelServer, index = -1) {
  const items = model.requests.at(index)!.body.input as { type: string; role?: string; content?: { text?: string }[] }[]
  return items.filter(({ role, content }) => role !== 'developer' && !content?.[0]?.text?.startsWith('<environment'))
}

/** Makes the chat's next turn start a new thread from the journal. */
export async function loseThreads(chat: TestChat, env: Record<string, string>): Promise<void> {
  await chat.restart()
  for (const file of rolloutsIn(env)) rmSync(file)
}
