import { endLeftovers } from './leftovers.ts'
import { startPgBouncer } from './pgbouncer.ts'
import { startPostgres } from './server.ts'

/** Starts the server that the tests share. A test that crashes a server starts its own, so this one needs no fsync. */
export default async function setup(): Promise<() => Promise<void>> {
  try {
    const server = await startPostgres({ fsync: 'off', full_page_writes: 'off', max_connections: 400 })
    const { url } = process.env.INKFIRST_TEST_PGBOUNCER === '1' ? await startPgBouncer(server.url) : server
    Object.assign(process.env, { INKFIRST_TEST_URL: url, INKFIRST_TEST_ADMIN_URL: server.adminUrl })
    return endLeftovers
  } catch (error) {
    await endLeftovers()
    throw error
  }
}
