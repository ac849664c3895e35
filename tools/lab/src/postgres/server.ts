import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import getPort from 'get-port'
import { Daemon } from './daemon.ts'
import { postgresProgram } from './programs.ts'
import { query, withParts } from './query.ts'

export interface Postgres {
  /** The database `app`, as its owner `app`, who is no superuser. */
  readonly url: string
  /** The same database, as the superuser. */
  readonly adminUrl: string
  /** Undefined while it is down. */
  pid(): number | undefined
  log(): string
  /** Ends it with no checkpoint, so that `restart` must recover. */
  crash(): Promise<void>
  /** Starts it again on the same port, after a clean shutdown if it still runs. */
  restart(): Promise<void>
  /** Ends it for good, and deletes its data. */
  stop(): Promise<void>
  /** Starts a copy that follows it. Unless `synchronous` is false, every commit from now on waits for that copy. */
  standby(options?: { synchronous?: boolean }): Promise<Standby>
}

export interface Standby extends Postgres {
  /** Makes it a primary with no standby of its own. */
  promote(): Promise<void>
}

type Settings = Record<string, string | number>

/** Sorts text as a production database does, and not by its bytes. */
const LOCALE = [
  `--locale=${process.platform === 'darwin' ? 'en_US' : 'C'}.UTF-8`,
  '--locale-provider=icu',
  '--icu-locale=en-US',
]

/** Starts a new server from the installed programs, on loopback. It has PostgreSQL's defaults, but for `settings`. */
export function startPostgres(settings: Settings = {}): Promise<Postgres> {
  const initdb = postgresProgram('initdb')
  const daemon = new Daemon('SIGQUIT')
  return daemon.setUp(async () => {
    const [password, adminPassword] = [randomUUID(), randomUUID()]
    daemon.write('password', adminPassword)
    const access = ['--username=postgres', '--auth=scram-sha-256', '--pwfile=password']
    await daemon.run(initdb, ['--pgdata=data', '--no-sync', '--encoding=UTF8', ...access, ...LOCALE])
    const server = await serve(daemon, settings, {
      url: `postgres://app:${password}@127.0.0.1/app`,
      adminUrl: `postgres://postgres:${adminPassword}@127.0.0.1/app`,
    })
    await query(maintenanceUrl(server), `create role app login password '${password}'`)
    await query(maintenanceUrl(server), 'create database app owner app')
    return server
  })
}

function maintenanceUrl({ adminUrl }: Pick<Postgres, 'adminUrl'>): string {
  return withParts(adminUrl, { pathname: 'postgres' })
}

async function serve(
  daemon: Daemon,
  settings: Settings,
  logins: Pick<Postgres, 'url' | 'adminUrl'>,
): Promise<Postgres> {
  const port = String(await getPort({ host: '127.0.0.1' }))
  const all = { ...settings, port, listen_addresses: '127.0.0.1', unix_socket_directories: '' }
  const args = ['-D', 'data', ...Object.entries(all).map(([name, value]) => `--${name}=${value}`)]
  const server: Postgres = {
    url: withParts(logins.url, { port }),
    adminUrl: withParts(logins.adminUrl, { port }),
    pid: () => daemon.pid,
    log: () => daemon.log(),
    crash: () => daemon.kill(),
    async restart() {
      await daemon.kill('SIGINT')
      await daemon.start(postgresProgram('postgres'), args, maintenanceUrl(server))
    },
    stop: daemon.remove,
    standby: ({ synchronous = true } = {}) => startStandby(server, settings, synchronous),
  }
  await server.restart()
  return server
}

function startStandby(primary: Postgres, settings: Settings, isSynchronous: boolean): Promise<Standby> {
  const daemon = new Daemon('SIGQUIT')
  return daemon.setUp(async () => {
    const name = `standby_${randomUUID().slice(0, 8)}`
    const source = `--dbname=${primary.adminUrl}?application_name=${name}`
    const backup = ['--pgdata=data', '--write-recovery-conf', '--checkpoint=fast', '--no-sync', source]
    await daemon.run(postgresProgram('pg_basebackup'), backup)
    const standby = await serve(daemon, { wal_retrieve_retry_interval: '200ms', ...settings }, primary)
    if (isSynchronous) await waitForStandby(primary, name)
    const following = `select from pg_stat_replication where application_name = $1 and state = 'streaming' and sync_state = $2`
    while (!(await query(primary.adminUrl, following, [name, isSynchronous ? 'sync' : 'async'])).length) await sleep(25)
    return {
      ...standby,
      async promote() {
        await waitForStandby(standby, '')
        await query(standby.adminUrl, 'select pg_promote()')
      },
    }
  })
}

/** Makes the server's commits wait for the standby of that name, or for none if it is empty. */
async function waitForStandby(server: Postgres, name: string): Promise<void> {
  await query(server.adminUrl, `alter system set synchronous_standby_names = '${name}'`)
  await query(server.adminUrl, 'select pg_reload_conf()')
}
