import type { ChatSummary } from '@inkfirst/client'
import { changes } from '../lib/changes.ts'
import { client } from '../lib/client.ts'
import { useRefresh } from '../lib/hooks.ts'
import { Store, useStore } from '../lib/store.ts'

/** A burst of events, as during an import, lists the chats at most this often. */
const GAP_MS = 200
const MOST = 10_000

/** Every chat that a list has named, for the titles of hits and for the choice of projects. */
export const known = new Store(new Map<string, ChatSummary>())

function learn(chats: ChatSummary[]): void {
  known.set(new Map([...known.get(), ...chats.map((chat) => [chat.id, chat] as const)]))
}

export async function learnAllChats(): Promise<void> {
  const lists = await Promise.all([false, true].map((archived) => client.list({ limit: MOST, archived })))
  learn(lists.flatMap(({ chats }) => chats))
}

export function useProjects(): string[] {
  return [...new Set([...useStore(known).values()].flatMap(({ cwd }) => cwd ?? []))].sort()
}

export interface Listing {
  chats?: ChatSummary[]
  hasMore?: boolean
  isOffline?: boolean
}

/** The list is kept outside the component, so that the drawer shows it at once when it opens again. */
const listing = new Store<Listing>({})

/** Lists the chats, and again after each of the host's events. */
export function useChats(query: { project?: string; archived: boolean; limit: number }): Listing {
  const list = async (): Promise<void> => {
    try {
      const { chats, next } = await client.list(query)
      learn(chats)
      listing.set({ chats, hasMore: next !== undefined && query.limit < MOST })
    } catch {
      listing.set({ ...listing.get(), isOffline: true })
    }
  }
  useRefresh(list, JSON.stringify([query, useStore(changes)]), GAP_MS)
  return useStore(listing)
}
