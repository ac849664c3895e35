import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { Fields, parseInput } from '@inkfirst/core'
import { z } from 'zod'
import { Turn } from '../translator/messages.ts'
import { outcomeOf, refusalIn } from '../translator/outcome.ts'
import type { Chosen } from './choices.ts'
import { merged } from './config.ts'
import type { Connection } from './connection.ts'
import { WindowSettings } from './limits.ts'
import { Running } from './permission-mode.ts'

const Opened = Running.extend({
  thread: z.object({ id: z.string(), path: maybeText }),
  model: z.string(),
  modelProvider: maybeText,
  reasoningEffort: maybe(z.string()),
})
export type Opened = z.infer<typeof Opened>

const Config = WindowSettings.extend({
  developer_instructions: maybeText,
  approvals_reviewer: maybeText,
  sqlite_home: maybeText,
})
export type Config = z.infer<typeof Config> & { choosesChecklist?: boolean }
const ConfigReply = z.object({ config: Fields.catch({}), origins: Fields.catch({}) }).catch({ config: {}, origins: {} })
const LastTurns = z.object({ data: z.array(Turn) })

/** The parameters that start or resume a thread. `config` is the app's, and `own` is from `readConfig`. */
export function threadSettings(
  { model, effort, systemPrompt, approvalPolicy, sandbox }: Chosen,
  config: Fields,
  own: Config,
): object {
  const ours = {
    model_reasoning_effort: effort,
    // With this feature, a steering message makes the model forget the reply that it is writing.
    features: { instant_interrupt: false },
    // The model has no to-do list by default.
    tools: own.choosesChecklist ? undefined : { update_plan: { enabled: true } },
  }
  // The thread inherits the process's folder. If it were given as `cwd`, Codex would mark it as trusted in the user's
  // config.toml.
  return {
    model,
    approvalPolicy,
    sandbox,
    // For some accounts, Codex's default is that a model answers approvals.
    approvalsReviewer: own.approvals_reviewer ?? 'user',
    config: merged(ours, config),
    // Instructions that are given to a thread replace those in the user's settings.
    developerInstructions: systemPrompt
      ? [own.developer_instructions, systemPrompt].filter(Boolean).join('\n\n')
      : undefined,
  }
}

/** In this history mode a thread's turns are in its rollout alone, and not also in the user's database of all turns. */
export const UNCOPIED = 'legacy'

export async function startThread(connection: Connection, settings: object): Promise<Opened> {
  // A Codex that lacks the mode can still run the chat.
  const reply = await connection
    .request('thread/start', { ...settings, historyMode: UNCOPIED })
    .catch(() => connection.request('thread/start', settings))
  return parseInput(Opened, reply, 'reply from Codex', 'agent_failed')
}

/** The user's own settings, as they apply in a folder, with the app's `overrides`. */
export async function readConfig(connection: Connection, cwd?: string, overrides: Fields = {}): Promise<Config> {
  const { config, origins } = ConfigReply.parse(await connection.request('config/read', { cwd }))
  return { ...Config.parse({ ...config, ...overrides }), choosesChecklist: 'tools.update_plan.enabled' in origins }
}

/**
 * Resumes Codex's own thread if that still ends where the chat does, and its model did not refuse it. Rejects if the
 * thread is gone, or if another program has it open.
 */
export async function resumeThread(
  connection: Connection,
  token: string,
  settings: object,
): Promise<Opened | undefined> {
  const [threadId, turnId] = token.split(' ')
  const turns = await connection.request('thread/turns/list', { threadId, limit: 1, itemsView: 'notLoaded' })
  const [last] = LastTurns.parse(turns).data
  if (!last || last.id !== turnId || refusalIn(outcomeOf(last))) return undefined
  // A goal that a crash left active would start a turn at once. This fails where goals are turned off.
  await connection.request('thread/goal/clear', { threadId }).catch(() => {})
  return Opened.parse(await connection.request('thread/resume', { ...settings, threadId, excludeTurns: true }))
}
