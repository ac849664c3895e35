import type { Lock } from '@inkfirst/core/log'
import pDefer from 'p-defer'
import type { Database } from '../kit/database.ts'
import { newToken } from '../util.ts'
import type { Lease } from './lease.ts'

export async function tryLock(database: Database, lease: Lease, name: string): Promise<Lock | undefined> {
  const token = newToken()
  let isTaken = false
  lease.holdings.set(token, undefined)
  try {
    // As JSON, any string is text that PostgreSQL takes.
    isTaken = await database.call<boolean>('take_lock', [JSON.stringify(name), lease.token, token], { isRead: true })
  } finally {
    if (!isTaken) lease.holdings.delete(token)
  }
  if (!isTaken) return undefined
  const { promise: lost, resolve } = pDefer<void>()
  lease.hold(token, { syncedSeq: 0, fail: () => resolve(), refused: async () => resolve() })
  return { lost, release: () => lease.release(token) }
}
