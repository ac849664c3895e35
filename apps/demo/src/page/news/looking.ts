import { useEffect, useSyncExternalStore } from 'react'
import { holdLock } from '../lib/locks.ts'
import { useStore } from '../lib/store.ts'
import { news, setNews } from './news.ts'

const lockOf = (chat: string): string => `inkfirst-looking:${chat}`

/** Whether any tab has this chat in view. */
export async function isLookedAt(chat: string): Promise<boolean> {
  const { held = [] } = await navigator.locks.query()
  return held.some(({ name }) => name === lockOf(chat))
}

/** The chat that this tab has in view, if any. It lets the other tabs know, and counts that chat's news as seen. */
export function useLookedAt(open?: string): string | undefined {
  const chat = useSyncExternalStore(onVisibilityChange, () => (document.hidden ? undefined : open))
  const kind = useStore(news)[chat ?? '']
  useEffect(() => (chat ? holdLock(lockOf(chat), 'shared') : undefined), [chat])
  useEffect(() => {
    if (chat && kind && kind !== 'waiting') setNews(chat)
  }, [chat, kind])
  return chat
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener)
  return () => document.removeEventListener('visibilitychange', listener)
}
