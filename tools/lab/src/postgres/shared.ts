import { randomUUID } from 'node:crypto'
import { endOnce } from './leftovers.ts'
import { query, withParts } from './query.ts'

/** The one server of a test run. `url` goes through PgBouncer if the run does. */
export function sharedServer(): { url: string; adminUrl: string } {
  const { INKFIRST_TEST_URL: url, INKFIRST_TEST_ADMIN_URL: adminUrl } = process.env
  if (!url || !adminUrl) throw new Error('Only the tests of the vitest project "postgres" have a shared server.')
  return { url, adminUrl }
}

/** The URL of an empty database on the shared server, as its owner, who is no superuser. It lasts until the test file ends. */
export async function scratchDatabase(): Promise<string> {
  const { url, adminUrl } = sharedServer()
  const name = `test_${randomUUID().replaceAll('-', '')}`
  await query(adminUrl, `create database ${name} owner app`)
  endOnce(async () => {
    await query(adminUrl, `drop database if exists ${name} with (force)`)
  })
  return withParts(url, { pathname: name })
}

/** The same scratch database as the superuser, and never through PgBouncer or a proxy. */
export function asAdmin(url: string): string {
  return withParts(sharedServer().adminUrl, { pathname: new URL(url).pathname })
}
