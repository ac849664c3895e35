import { agentOptions, continuing } from '@inkfirst/adapter-kit'
import { checkFolder, killOrphans } from '@inkfirst/adapter-kit/program'
import { type Agent, type AgentOptions, type Continues, errorInfo, withoutSecrets } from '@inkfirst/core'
import { z } from 'zod'
import { SIGN_IN } from '../translator/outcome.ts'
import type { Launch } from './connection.ts'
import { consult } from './consult.ts'
import { forgetThreads } from './forget.ts'
import { isCompact } from './input.ts'
import { listModels, type Model } from './limits.ts'
import type { ThreadOptions } from './open-thread.ts'
import { parsePermissionMode } from './permission-mode.ts'
import { CodexSession } from './session.ts'

/** A chat's own options override these. What neither sets is left to the user's Codex settings. */
export interface CodexOptions extends AgentOptions, Launch, ThreadOptions {
  /** When a turn that was cut goes on in a new session. Default: `'handover'`. With `'always'` it does after a crash too. */
  continues?: Continues
}

export function codexAgent(defaults: CodexOptions = {}): Agent {
  let listed: Promise<Model[]> | undefined
  const models = async (): Promise<Model[]> => {
    const list = await (listed ??= listModels(defaults).catch(() => []))
    if (list.length === 0) listed = undefined
    return list
  }
  const start: Agent['start'] = (context) => {
    checkFolder(context.cwd)
    const { permissionMode, ...options } = agentOptions(defaults, context.options)
    return new CodexSession({ ...options, ...parsePermissionMode(permissionMode) }, context, models())
  }
  const agent: Agent = {
    label: 'Codex',
    goals: true,
    needsFolder: true,
    ...continuing(start, defaults.continues),
    isCommand: isCompact,
    problem: () => findProblem(defaults).catch((error: unknown) => errorInfo(error).message),
    recover: killOrphans,
    forget: (sessions) => forgetThreads(defaults, sessions),
  }
  return withoutSecrets(agent, () => [{ ...(defaults.env ?? process.env) }, defaults.mcpServers])
}

const SignedOut = z.object({ account: z.null(), requiresOpenaiAuth: z.literal(true) })

async function findProblem(options: CodexOptions): Promise<string | undefined> {
  parsePermissionMode(options.permissionMode)
  const account = await consult(options, (connection) => connection.request('account/read', {}))
  return SignedOut.safeParse(account).success ? `Codex is not signed in. ${SIGN_IN}` : undefined
}
