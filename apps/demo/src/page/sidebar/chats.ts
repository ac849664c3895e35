import type { ChatSummary } from '@inkfirst/client'
import { useRef } from 'react'
import { client } from '../lib/client.ts'
import { usePoll } from '../lib/hooks.ts'
import { Store, useStore } from '../lib/store.ts'

const POLL_MS = 1000
/** What other programs write shows in no open chat, so the whole list is read this often anyway. */
const REFRESH_MS = 20_000
const MOST = 10_000

/** Every chat that a list has named, for the titles of hits and for the choice of projects. */
export const known = new Store(new Map<string, ChatSummary>())
const version = new Store(0)
const checks = new Store(0)

export function refreshChats(): void {
  version.set(version.get() + 1)
}

/** Polls now, which lists the chats only if something has changed. */
export function checkChats(): void {
  checks.set(checks.get() + 1)
}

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

/** The drawer has it at once when it opens again. */
const listing = new Store<Listing>({})

/** Polls the chats in memory, which reads no file, and lists them all only when those have changed. */
export function useChats(query: { project?: string; archived: boolean; limit: number }): Listing {
  const seen = useRef('')
  const key = JSON.stringify([query, useStore(version)])
  const poll = async (signal: AbortSignal): Promise<void> => {
    try {
      const open = (await client.list({ ...query, open: true })).chats.map(
        ({ id, status, title }) => id + status + title,
      )
      const stamp = JSON.stringify([key, open.sort(), Math.floor(Date.now() / REFRESH_MS)])
      if (stamp === seen.current) return
      const { chats, next } = await client.list(query)
      if (signal.aborted) return
      seen.current = stamp
      learn(chats)
      listing.set({ chats, hasMore: next !== undefined && query.limit < MOST })
    } catch {
      seen.current = ''
      listing.set({ ...listing.get(), isOffline: true })
    }
  }
  usePoll(poll, POLL_MS, key + useStore(checks))
  return useStore(listing)
}
