import { useMemo, useSyncExternalStore } from 'react'
import type { Client } from '../client.ts'
import { type ChatView, followChat, type FollowedChat } from '../followed-chat.ts'

/** A chat's view, and the chat itself to send, stop and page with. Items that didn't change keep their identity. */
export function useFollowedChat(client: Client, id: string): ChatView & { chat: FollowedChat } {
  const chat = useMemo(() => followChat(client, id), [client, id])
  const getView = (): ChatView => chat.view
  return { ...useSyncExternalStore(chat.subscribe, getView, getView), chat }
}
