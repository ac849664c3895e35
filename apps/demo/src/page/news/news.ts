import type { ChatSummary, HostEvent } from '@inkfirst/client'
import { saved } from '../lib/store.ts'

export const NEWS_WORDS = { waiting: 'Needs you', failed: 'Failed', finished: 'Finished' }

export type NewsKind = keyof typeof NEWS_WORDS

/** By chat, what the user should know. `waiting` lasts until the answer, and the others until the chat is seen. */
export type News = Record<string, NewsKind>

export const news = saved<News>('news', {}, { shared: true })

export function setNews(chat: string, kind?: NewsKind): void {
  const { [chat]: before, ...others } = news.get()
  if (kind !== before) news.set(kind ? { ...others, [chat]: kind } : others)
}

/** A turn that the user stopped is no news, and neither is one that a waiting message follows. */
export function newsIn(event: HostEvent): NewsKind | undefined {
  if (event.type === 'prompt') return 'waiting'
  if (event.type === 'status' && event.chat.status === 'failed') return 'failed'
  if (event.type !== 'turn_end' || event.chat.status !== 'idle' || event.outcome === 'stopped') return undefined
  return event.outcome === 'done' ? 'finished' : 'failed'
}

/** What is left of a chat's news, now that it has this status. */
export function newsNow({ id, status }: ChatSummary): NewsKind | undefined {
  if (status === 'waiting') return 'waiting'
  const before = news.get()[id]
  return status === 'working' || before === 'waiting' ? undefined : before
}
