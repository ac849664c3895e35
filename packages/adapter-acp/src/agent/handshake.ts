import { PROTOCOL_VERSION } from '@agentclientprotocol/sdk'
import { maybe, maybeFlag, maybeText } from '@inkfirst/adapter-kit'
import { Fields, InkfirstError, parseInput } from '@inkfirst/core'
import { z } from 'zod'
import type { Connection } from './connection.ts'
import type { Launcher } from './launcher.ts'

const has = maybe(Fields)
const Greeting = z.object({
  protocolVersion: z.number(),
  agentInfo: maybe(z.object({ name: z.string(), title: maybeText })),
  authMethods: z.array(z.object({ name: z.string(), description: maybeText })).catch([]),
  agentCapabilities: z
    .object({
      loadSession: maybeFlag,
      promptCapabilities: maybe(z.object({ image: maybeFlag })),
      sessionCapabilities: maybe(z.object({ resume: has, delete: has, systemPrompt: has })),
    })
    .catch({}),
})
export type Greeting = z.infer<typeof Greeting>

/** A program that has said what it can do. */
export interface Peer extends Greeting {
  connection: Connection
  launcher: Launcher
}

/** Greets a program. If it turns out to be one that needs other settings, it is ended and `restart` is called. */
export async function handshake(launcher: Launcher, connection: Connection, restart: () => Connection): Promise<Peer> {
  // The program is offered no files and no terminal. It has its own, so all that it runs ends with it.
  const reply = connection.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientInfo: { name: 'inkfirst', title: 'Inkfirst', version: '1' },
    clientCapabilities: { session: { notices: {} }, elicitation: { form: {} } },
  })
  const { label } = launcher
  const greeting = parseInput(Greeting, await inTime(launcher, reply), `greeting from ${label}`, 'agent_failed')
  if (greeting.protocolVersion !== PROTOCOL_VERSION)
    throw new InkfirstError(
      'agent_failed',
      `${label} speaks version ${greeting.protocolVersion} of the Agent Client Protocol, and Inkfirst speaks version ${PROTOCOL_VERSION}.`,
    )
  launcher.recognize(greeting.agentInfo)
  const needsRestart = launcher.profile !== connection.profile && launcher.profile.environment !== undefined
  if (!needsRestart) return { ...greeting, connection, launcher }
  await connection.close()
  return handshake(launcher, restart(), restart)
}

/** Rejects if a program that is starting takes too long, as one does that waits for a person at a terminal. */
export function inTime<T>({ label, startMs }: Launcher, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const advice = 'Check that its command starts it as an ACP agent, and that it asks for nothing in a terminal.'
    const timer = setTimeout(reject, startMs, new InkfirstError('agent_failed', `${label} does not answer. ${advice}`))
    void work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
