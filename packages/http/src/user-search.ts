import { hasCode, type Hit, InkfirstError } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'

export interface Found {
  hits: Hit[]
  problem?: string
}

const UNAVAILABLE = 'Search is not fully available right now'

/**
 * A mirror may lag behind a transfer or a delete, so the journals say whose each hit is. What went wrong with a mirror
 * may name the server's paths and addresses, so a user is only told that something did.
 */
export async function searchAsUser(host: ScopedHost, search: () => Promise<Found>): Promise<Found> {
  const { hits, problem } = await search().catch((cause: unknown) => {
    throw hasCode(cause, 'mirror_failed') ? new InkfirstError('mirror_failed', UNAVAILABLE, { cause }) : cause
  })
  const own = new Set<string>()
  for (const chat of new Set(hits.map((hit) => hit.chat))) if (await host.summary(chat).catch(() => {})) own.add(chat)
  return { hits: hits.filter(({ chat }) => own.has(chat)), problem: problem && UNAVAILABLE }
}
