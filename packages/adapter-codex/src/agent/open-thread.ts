import type { AgentContext, AgentOptions, Fields } from '@inkfirst/core'
import { parse } from '@inkfirst/core/internal'
import { z } from 'zod'
import { maybe } from '../lenient.ts'
import type { Connection } from './connection.ts'
import { historyItems } from './input.ts'
import type { Permissions } from './permission-mode.ts'

export interface ThreadOptions extends Omit<AgentOptions, 'permissionMode'> {
  /** Added to the user's own. Each is written as under `mcp_servers` in Codex's config.toml. */
  mcpServers?: Record<string, Fields>
}

const Opened = z.object({
  thread: z.object({ id: z.string() }),
  model: z.string(),
  reasoningEffort: maybe(z.string()),
})
export type Opened = z.infer<typeof Opened>

const Config = z.object({ config: z.object({ developer_instructions: maybe(z.string()) }) })
const LastTurns = z.object({ data: z.array(z.object({ id: z.string() })) })

/** Resumes Codex's own thread if that still ends where the chat does, and otherwise starts one from the history. */
export async function openThread(
  connection: Connection,
  { model, systemPrompt, mcpServers, approvalPolicy, sandbox }: ThreadOptions & Permissions,
  { cwd, resume, history }: AgentContext,
): Promise<Opened> {
  // The folder is the program's own. Given as `cwd`, Codex would mark it as trusted in the user's config.toml.
  const settings = {
    model,
    approvalPolicy,
    sandbox,
    config: mcpServers && { mcp_servers: mcpServers },
    developerInstructions: systemPrompt ? await afterUsersOwn(connection, cwd, systemPrompt) : undefined,
  }
  const resumed = resume && (await resumeThread(connection, resume, settings).catch(() => undefined))
  if (resumed) return resumed

  const items = historyItems(await history())
  const opened = parse(Opened, await connection.request('thread/start', settings), 'reply from Codex', 'agent_failed')
  if (items.length) await connection.request('thread/inject_items', { threadId: opened.thread.id, items })
  return opened
}

/** Developer instructions that are given to a thread replace those in the user's settings. */
async function afterUsersOwn(connection: Connection, cwd: string, instructions: string): Promise<string> {
  const own = Config.safeParse(await connection.request('config/read', { cwd })).data?.config.developer_instructions
  return own ? `${own}\n\n${instructions}` : instructions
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
