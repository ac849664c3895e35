import { client } from '@agentclientprotocol/sdk'
import { homeIn } from '@inkfirst/adapter-kit/files'
import { checkFolder } from '@inkfirst/adapter-kit/program'
import { Commands } from './commands.ts'
import { Connection } from './connection.ts'
import { explained } from './failure.ts'
import { handshake, inTime, type Peer } from './handshake.ts'
import type { Launcher } from './launcher.ts'

export interface Consulted {
  peer: Peer
  commands: Commands
  cwd: string
}

/**
 * Starts the program for some work that is no turn, and then ends it. It runs in the home folder, so that no project's
 * plug-ins or hooks run. `ifMissing` is the result if the program is not installed, which is otherwise an error.
 */
export async function consult<T>(
  launcher: Launcher,
  work: (consulted: Consulted) => Promise<T>,
  ifMissing?: () => T,
): Promise<T> {
  const cwd = homeIn(launcher.launch.env)
  checkFolder(cwd)
  const commands = new Commands(launcher)
  const app = client({ name: 'inkfirst' }).onNotification('session/update', ({ params: { update } }) => {
    if (update.sessionUpdate === 'available_commands_update') commands.take(update.availableCommands)
  })
  let connection = new Connection(launcher, cwd, app)
  let peer: Peer | undefined
  try {
    peer = await handshake(launcher, connection, () => (connection = new Connection(launcher, cwd, app)))
    return await inTime(launcher, work({ peer, commands, cwd }))
  } catch (error) {
    if (connection.isMissing && ifMissing) return ifMissing()
    throw explained(error, peer)
  } finally {
    await connection.close()
  }
}
