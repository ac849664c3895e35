import { RequestError } from '@agentclientprotocol/sdk'
import { consult } from './consult.ts'
import type { Peer } from './handshake.ts'
import type { Launcher } from './launcher.ts'

const NOT_FOUND = -32_002

/** Erases sessions, where the program has a way to. */
export async function forgetSessions(launcher: Launcher, sessions: string[]): Promise<void> {
  if (!launcher.profile.erase)
    await consult(
      launcher,
      ({ peer }) => deleteSessions(peer, sessions),
      () => {},
    )
  // That may have shown which program it is.
  await launcher.profile.erase?.(sessions, launcher.launch)
}

/** Deletes them through the protocol, if the program has that part of it. */
export async function deleteSessions({ connection, agentCapabilities }: Peer, sessions: string[]): Promise<void> {
  for (const sessionId of agentCapabilities.sessionCapabilities?.delete ? sessions : []) {
    await connection.request('session/delete', { sessionId }).catch((error: unknown) => {
      if (!(error instanceof RequestError && error.code === NOT_FOUND)) throw error
    })
  }
}
