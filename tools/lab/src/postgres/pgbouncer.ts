import getPort from 'get-port'
import { Daemon } from './daemon.ts'
import { pgBouncerProgram } from './programs.ts'
import { withParts } from './query.ts'

export interface PgBouncer {
  /** The given URL with PgBouncer's port. The server's other databases are there too, for the same role. */
  readonly url: string
  log(): string
  stop(): Promise<void>
}

/** Starts PgBouncer in transaction mode, in front of a server on loopback. */
export function startPgBouncer(target: string): Promise<PgBouncer> {
  const program = pgBouncerProgram()
  const daemon = new Daemon('SIGKILL')
  return daemon.setUp(async () => {
    const server = new URL(target)
    const port = String(await getPort({ host: '127.0.0.1' }))
    const config = [
      '[databases]',
      `* = host=127.0.0.1 port=${server.port}`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = scram-sha-256',
      'auth_file = users',
      'pool_mode = transaction',
      'max_client_conn = 500',
      'server_login_retry = 1',
      // A client then seldom gets the same session twice, which shows up any code that relies on one.
      'server_round_robin = 1',
    ]
    daemon.write('users', `"${server.username}" "${decodeURIComponent(server.password)}"\n`)
    daemon.write('pgbouncer.ini', `${config.join('\n')}\n`)
    const url = withParts(target, { port })
    await daemon.start(program, ['pgbouncer.ini'], url)
    return { url, log: () => daemon.log(), stop: daemon.remove }
  })
}
