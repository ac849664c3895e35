import type { AgentContext, AgentOptions, Fields } from '@inkfirst/core'
import { parse } from '@inkfirst/core/internal'
import { z } from 'zod'
import { maybe, words } from '../lenient.ts'
import type { Connection } from './connection.ts'
import { historyItems } from './input.ts'
import { type Permissions, Running } from './permission-mode.ts'

export interface ThreadOptions extends Omit<AgentOptions, 'permissionMode'> {
  /** Added to the user's own. Each is written as under `mcp_servers` in Codex's config.toml. */
  mcpServers?: Record<string, Fields>
}

const Opened = Running.extend({
  thread: z.object({ id: z.string() }),
  model: z.string(),
  reasoningEffort: maybe(z.string()),
})
export type Opened = z.infer<typeof Opened>

const Config = z.object({ developer_instructions: words, approvals_reviewer: words, sqlite_home: words })
type Config = z.infer<typeof Config>
const ConfigReply = z.object({ config: Config })
const LastTurns = z.object({ data: z.array(z.object({ id: z.string() })) })

/**
 * Resumes Codex's own thread if that still ends where the chat does, and otherwise starts an empty one. `missing` is the
 * history that the thread has yet to be given.
 */
export async function openThread(
  connection: Connection,
  { model, systemPrompt, mcpServers, approvalPolicy, sandbox }: ThreadOptions & Permissions,
  { cwd, resume, history }: AgentContext,
): Promise<{ opened: Opened; missing: object[] }> {
  const own = await readConfig(connection, cwd)
  // The folder is the program's own. Given as `cwd`, Codex would mark it as trusted in the user's config.toml.
  const settings = {
    model,
    approvalPolicy,
    sandbox,
    // For some accounts, Codex's default is that a model answers approvals.
    approvalsReviewer: own.approvals_reviewer ?? 'user',
    config: mcpServers && { mcp_servers: mcpServers },
    // Instructions that are given to a thread replace those in the user's settings.
    developerInstructions: systemPrompt
      ? [own.developer_instructions, systemPrompt].filter(Boolean).join('\n\n')
      : undefined,
  }
  const resumed = resume && (await resumeThread(connection, resume, settings).catch(() => undefined))
  if (resumed) return { opened: resumed, missing: [] }

  const missing = historyItems(await history())
  const opened = parse(Opened, await connection.request('thread/start', settings), 'reply from Codex', 'agent_failed')
  return { opened, missing }
}

/** The user's own settings, as they apply in a folder. */
export async function readConfig(connection: Connection, cwd?: string): Promise<Config> {
  return ConfigReply.safeParse(await connection.request('config/read', { cwd })).data?.config ?? {}
}

/** Rejects if the thread is gone, or if another program has it open. */
async function resumeThread(connection: Connection, token: string, settings: object): Promise<Opened | undefined> {
  const [threadId, turnId] = token.split(' ')
  const turns = await connection.request('thread/turns/list', { threadId, limit: 1, itemsView: 'notLoaded' })
  if (LastTurns.parse(turns).data[0]?.id !== turnId) return undefined
  // A goal that a crash left active would start a turn at once. This fails where goals are turned off.
  await connection.request('thread/goal/clear', { threadId }).catch(() => {})
  return Opened.parse(await connection.request('thread/resume', { ...settings, threadId, excludeTurns: true }))
}
