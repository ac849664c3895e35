import { tmpdir } from 'node:os'
import type { McpServerConfig, Options, PermissionMode } from '@anthropic-ai/claude-agent-sdk'
import { agentOptions, continuing } from '@inkfirst/adapter-kit'
import { killOrphans } from '@inkfirst/adapter-kit/program'
import { type Agent, type AgentOptions, type Continues, errorInfo, withoutSecrets } from '@inkfirst/core'
import { SIGN_IN } from '../translator/result.ts'
import { BARE, Connection, loadSdk } from './connection.ts'
import { ClaudeSession } from './session.ts'
import { sharedServers } from './shared-servers.ts'
import { eraseAbandonedHistories, forgetSessions } from './stored-sessions.ts'

const CHECK_MS = 10_000

/** A chat's own options override these. What neither sets is left to the user's Claude Code settings. */
export interface ClaudeOptions extends AgentOptions {
  /** Default: the program that comes with the SDK. */
  executable?: string
  /** The program's whole environment. Default: this process's. */
  env?: Record<string, string | undefined>
  mcpServers?: Record<string, McpServerConfig>
  /** When a turn that was cut goes on in a new session. Default: `'handover'`. With `'always'` it does after a crash too. */
  continues?: Continues
}

export function claudeAgent(config: ClaudeOptions = {}): Agent {
  const agent: Agent = {
    label: 'Claude Code',
    goals: true,
    needsFolder: true,
    ...continuing(
      (context) => new ClaudeSession(sdkOptions(agentOptions(config, context.options)), context),
      config.continues,
    ),
    isCommand: (text) => /^\/[a-z][\w:-]*(\s|$)/i.test(text),
    problem: () => checkSignIn(config).catch((error: unknown) => errorInfo(error).message),
    recover: () => killOrphans().then(eraseAbandonedHistories),
    forget: (sessions) => forgetSessions(config.env ?? process.env, sessions),
  }
  return withoutSecrets(agent, () => [{ ...(config.env ?? process.env) }, config.mcpServers])
}

function sdkOptions({ executable, env, mcpServers, model, permissionMode, systemPrompt }: ClaudeOptions): Options {
  return {
    pathToClaudeCodeExecutable: executable,
    env,
    mcpServers: sharedServers(mcpServers),
    model,
    permissionMode: permissionMode as PermissionMode | undefined,
    allowDangerouslySkipPermissions: permissionMode === 'bypassPermissions',
    systemPrompt: { type: 'preset', preset: 'claude_code', append: systemPrompt },
    // Otherwise a model approves commands in plan mode, wherever the mode `auto` is available.
    settings: { useAutoModeDuringPlan: false },
    includePartialMessages: true,
    includeHookEvents: true,
    forwardSubagentText: true,
    extraArgs: { 'replay-user-messages': null },
  }
}

/** Starts the program, and asks whose account it has. */
async function checkSignIn({ executable, env = process.env }: ClaudeOptions): Promise<string | undefined> {
  const connection = new Connection(await loadSdk(), {
    pathToClaudeCodeExecutable: executable,
    env: { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    cwd: tmpdir(),
    settingSources: ['user'],
    ...BARE,
  })
  const deadline = setTimeout(() => void connection.end(), CHECK_MS)
  const account = await connection.query.accountInfo().catch(() => undefined)
  clearTimeout(deadline)
  const how = await connection.end()
  if (!account) return how
  const { tokenSource, apiKeySource = 'none', apiProvider = 'firstParty', email } = account
  const isSignedOut = tokenSource === 'none' && apiKeySource === 'none' && apiProvider === 'firstParty' && !email
  return isSignedOut ? `Claude Code is not signed in. ${SIGN_IN}` : undefined
}
