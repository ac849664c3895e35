import { type ReactNode, useEffect } from 'react'
import { Store, useStore } from '../lib/store.ts'
import { useLookedAt } from './looking.ts'
import { news, NEWS_WORDS } from './news.ts'

/** The title of the chat that this tab has open. */
export const openTitle = new Store('')

/** Keeps the tab's title, which begins with the most urgent news of the chats that the tab isn't showing. */
export function TabTitle({ chat }: { chat?: string }): ReactNode {
  const lookedAt = useLookedAt(chat)
  const kinds: string[] = Object.entries(useStore(news)).flatMap(([id, kind]) => (id === lookedAt ? [] : kind))
  const [urgent, words] = Object.entries(NEWS_WORDS).find(([kind]) => kinds.includes(kind)) ?? []
  const lead = urgent && `(${kinds.filter((kind) => kind === urgent).length}) ${words}`
  const title = [lead, useStore(openTitle), 'Inkfirst'].filter(Boolean).join(' · ')
  useEffect(() => void (document.title = title), [title])
  return null
}
