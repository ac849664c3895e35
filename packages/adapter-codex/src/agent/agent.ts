import { statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { type Agent, type AgentOptions, errorInfo, InkfirstError, withoutSecrets } from '@inkfirst/core'
import { killOrphans } from '@inkfirst/core/internal/node'
import { z } from 'zod'
import { SIGN_IN } from '../translator/outcome.ts'
import { Connection, type Launch } from './connection.ts'
import { isCompact } from './input.ts'
import type { ThreadOptions } from './open-thread.ts'
import { parsePermissionMode } from './permission-mode.ts'
import { CodexSession } from './session.ts'

const CHECK_MS = 15_000

/** A chat's own options go before these. What neither sets is left to the user's Codex settings. */
export interface CodexOptions extends AgentOptions, Launch, ThreadOptions {}

export function codexAgent(defaults: CodexOptions = {}): Agent {
  const agent: Agent = {
    label: 'Codex',
    goals: true,
    start(context) {
      const { cwd } = context
      // Starting a program in a missing folder fails as if the program were missing.
      if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
        throw new InkfirstError('agent_failed', `There is no folder ${cwd}. Create it, or move the chat to another.`)
      const { permissionMode, ...options } = { ...defaults, ...context.options }
      return new CodexSession({ ...options, ...parsePermissionMode(permissionMode) }, context)
    },
    isCommand: isCompact,
    problem: () => findProblem(defaults).catch((error: unknown) => errorInfo(error).message),
    recover: killOrphans,
  }
  return withoutSecrets(agent, () => [{ ...(defaults.env ?? process.env) }, defaults.mcpServers])
}

const SignedOut = z.object({ account: z.null(), requiresOpenaiAuth: z.literal(true) })

/** Starts the program with no thread, so that no hook or MCP server runs, and asks whose account it has. */
async function findProblem(options: CodexOptions): Promise<string | undefined> {
  parsePermissionMode(options.permissionMode)
  const connection: Connection = new Connection(options, tmpdir(), ({ id }) => {
    if (id !== undefined) connection.respond(id, undefined)
  })
  const check = async (): Promise<string | undefined> => {
    await connection.initialize()
    const account = await connection.request('account/read', {})
    return SignedOut.safeParse(account).success ? `Codex is not signed in. ${SIGN_IN}` : undefined
  }
  let timer: NodeJS.Timeout | undefined
  const silence = new Promise<string>((resolve) => {
    timer = setTimeout(resolve, CHECK_MS, 'Codex does not answer. Check that `codex app-server` starts in a terminal.')
  })
  try {
    return await Promise.race([check(), silence, connection.ended.then(({ message }) => message)])
  } finally {
    clearTimeout(timer)
    connection.program.kill()
    await connection.ended
  }
}
