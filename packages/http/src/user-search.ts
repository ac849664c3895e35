import { hasCode, type Hit, InkfirstError } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'

export interface Found {
  hits: Hit[]
  problem?: string
}

const UNAVAILABLE = 'Search is not fully available right now'

/**
 * A mirror may lag behind a transfer or a delete, so each hit's owner is checked in its journal. A mirror's error
 * may name the server's paths and addresses, so a user gets a general message.
 */
export async function searchAsUser(host: ScopedHost, search: () => Promise<Found>): Promise<Found> {
  const { hits, problem } = await search().catch((cause: unknown) => {
    throw hasCode(cause, 'mirror_failed') ? new InkfirstError('mirror_failed', UNAVAILABLE, { cause }) : cause
  })
  const own = new Set<string>()
  for (const chat of new Set(hits.map((hit) => hit.chat))) if (await host.summary(chat).catch(() => {})) own.add(chat)
  return { hits: hits.filter(({ chat }) => own.has(chat)), problem: problem && UNAVAILABLE }
}
