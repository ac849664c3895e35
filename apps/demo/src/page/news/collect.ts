import type { HostEvent } from '@inkfirst/client'
import { useEffect } from 'react'
import { lastEvent } from '../lib/changes.ts'
import { client } from '../lib/client.ts'
import { holdLock } from '../lib/locks.ts'
import { isLookedAt } from './looking.ts'
import { news, newsIn, newsNow, setNews } from './news.ts'
import { notify } from './notifications.ts'

/** One tab at a time turns the host's events into news for all, so that each notification comes once. */
export function useNewsCollector(): void {
  useEffect(() => holdLock('inkfirst-news', 'exclusive', collect), [])
}

function collect(signal: AbortSignal): void {
  // This tab may have taken over from one that closed, and missed what happened in between.
  let taking = catchUp()
  const unsubscribe = lastEvent.subscribe(() => {
    const event = lastEvent.get()
    taking = taking.then(() => take(event))
  })
  signal.addEventListener('abort', unsubscribe)
}

async function take(event: HostEvent): Promise<void> {
  if (event.type === 'resync') return catchUp()
  if (event.type === 'deleted') return setNews(event.id)
  const { chat } = event
  const kind = newsIn(event)
  if (!kind || (await isLookedAt(chat.id))) return setNews(chat.id, newsNow(chat))
  setNews(chat.id, kind)
  notify(chat, kind)
}

async function catchUp(): Promise<void> {
  // If this fails, the connection is lost, and its return brings another `resync`.
  const list = await client.list().catch(() => undefined)
  if (!list) return
  const kinds = list.chats.map((chat) => [chat.id, newsNow(chat)] as const)
  news.set(Object.fromEntries(kinds.flatMap(([id, kind]) => (kind ? [[id, kind]] : []))))
}
