import { setTimeout as sleep } from 'node:timers/promises'
import { createHost } from '@inkfirst/host'
import { postgresStore } from '@inkfirst/postgres-store'
import { deltaTexts, turn } from '../work.ts'
import { type Postgres, withPostgres } from './servers.ts'
import { SIZES } from './sizes.ts'

/** For the reads that follow the last snapshot to end. */
const SETTLE_MS = 2000

/** The server logs each statement, so the count does not depend on how the store sends them. */
export function benchIdle(): Promise<void> {
  return withPostgres(measure, { log_statement: 'all' })
}

async function measure(server: Postgres): Promise<void> {
  const store = postgresStore({ url: server.url })
  const ids = Array.from({ length: SIZES.followers }, () => crypto.randomUUID())
  await Promise.all(ids.map((id) => store.create(id, turn(deltaTexts(10)).flat())))
  const host = createHost({ store, agents: {} })
  const count = (): number => server.log().match(/LOG: {2}(statement|execute)/g)!.length
  const report = async (name: string): Promise<void> => {
    await sleep(SETTLE_MS)
    const before = count()
    await sleep(SIZES.idleMs)
    console.log(`  ${name.padEnd(44)} ${((1000 * (count() - before)) / SIZES.idleMs).toFixed(1).padStart(8)}`)
  }
  const follow = async (id: string): Promise<void> => {
    const updates = (await host.follow(id))[Symbol.asyncIterator]()
    await updates.next()
    void (async () => {
      while (!(await updates.next()).done);
    })()
  }

  console.log('\nQueries a second from an idle host')
  await follow(ids[0]!)
  await report('1 follower')
  await Promise.all(ids.slice(1).map(follow))
  await report(`${ids.length} followers, each of another chat`)
  await host.close()
  await store.close()
}
