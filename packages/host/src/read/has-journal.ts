import { hasCode } from '@inkfirst/core'
import type { Logs } from '../notifying-store.ts'

/** A file that is no journal still counts, so that it can be deleted. */
export async function hasJournal(store: Logs, id: string): Promise<boolean> {
  try {
    await store.read(id).last()
    return true
  } catch (error) {
    if (hasCode(error, 'invalid_id', 'unavailable')) throw error
    return !hasCode(error, 'not_found')
  }
}
