import { continuing } from '@inkfirst/adapter-kit'
import { checkFolder, killOrphans } from '@inkfirst/adapter-kit/program'
import { type Agent, errorInfo, type Offers, withoutSecrets } from '@inkfirst/core'
import type { AcpOptions } from '../options.ts'
import { ownSecrets } from '../profiles/opencode-settings.ts'
import { looksLikeCommand } from './commands.ts'
import { forgetSessions } from './forget.ts'
import { Knowledge } from './knowledge.ts'
import { Launcher } from './launcher.ts'
import { AcpSession } from './session.ts'
import { survey } from './survey.ts'

/** A survey takes seconds, and a host asks for the agent's problem each time that it lists its agents. */
const FRESH_MS = 10 * 60_000

/**
 * An agent that drives a program through the Agent Client Protocol.
 *
 * @example
 * const agents = { gemini: acpAgent({ command: 'gemini', args: ['--acp'] }) }
 */
export function acpAgent(options: AcpOptions): Agent {
  const launcher = new Launcher(options)
  const knowledge = new Knowledge()

  let last: { offers: Promise<Offers>; time: number } | undefined
  const surveyed = async (): Promise<Offers> => {
    if (!last || Date.now() - last.time > FRESH_MS) last = { offers: survey(launcher), time: Date.now() }
    const offers = await last.offers.catch((error: unknown) => {
      last = undefined
      throw error
    })
    knowledge.noteCommands('', offers.commands)
    return offers
  }

  const start: Agent['start'] = (context) => {
    checkFolder(context.cwd)
    return new AcpSession(options, launcher, knowledge, context)
  }
  const agent: Agent = {
    // These two are getters, since a program behind a wrapper is known only once it has run.
    get label() {
      return launcher.label
    },
    get changes() {
      return launcher.profile.changes
    },
    needsFolder: true,
    reports: ['checklist', 'context'],
    ...continuing(start, options.continues),
    isCommand: looksLikeCommand,
    async offers({ cwd = '' }) {
      const offers = await surveyed()
      return { ...offers, commands: knowledge.commandsIn(cwd) ?? offers.commands }
    },
    problem: () =>
      surveyed().then(
        () => undefined,
        (error: unknown) => errorInfo(error).message,
      ),
    recover: killOrphans,
    forget: (sessions) => forgetSessions(launcher, sessions),
  }
  return withoutSecrets(agent, () => [
    { ...(options.env ?? process.env) },
    options.args,
    options.mcpServers,
    ownSecrets(),
  ])
}
