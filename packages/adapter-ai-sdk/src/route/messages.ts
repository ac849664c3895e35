import { type Item, type ItemOf, textOf } from '@inkfirst/core'
import { isBusy, type Waiting } from '@inkfirst/core/internal'
import type { ScopedHost } from '@inkfirst/host'
import { filesOf, partsOf } from '../parts.ts'
import { type ChatMessage, type LoadedChat, messageIdOf, replyIdOf } from '../protocol.ts'

export type UserItem = ItemOf<'user' | 'command'>

/** Stands for the send before the items that come ahead of any message. */
export const NO_SEND = '~start'

export function isMessage(item: Item): item is UserItem {
  return (item.kind === 'user' || item.kind === 'command') && item.parent === undefined
}

/** An imported message has no send of its own. */
export function sendOf(item: UserItem): string {
  return item.send ?? `~item~${item.id}`
}

/** A subagent shows only by its call and its prompts. Nothing goes on in a chat whose journal has failed. */
export function shown(items: Item[], hasFailed: boolean): Item[] {
  return items
    .filter((item) => item.parent === undefined || item.kind === 'prompt')
    .map((item) => (hasFailed && item.status === 'open' ? { ...item, status: 'interrupted' } : item))
}

/** The whole chat: each message, one reply with all that came before the next, and then the messages that wait. */
export async function loadChat(host: ScopedHost, id: string): Promise<LoadedChat> {
  const chat = await host.export(id)
  const { state } = chat.snapshot
  const { error } = await host.summary(id)
  const turns: { message?: UserItem; reply: Item[] }[] = [{ reply: [] }]
  for await (const item of chat.items()) {
    if (isMessage(item)) turns.push({ message: item, reply: [] })
    else turns.at(-1)!.reply.push(item)
  }

  const loaded: LoadedChat = { messages: [], error }
  for (const turn of turns) {
    const { message } = turn
    const send = message ? sendOf(message) : NO_SEND
    const reply = shown(turn.reply, error !== undefined)
    if (turn === turns.at(-1) && isBusy(state) && !error) loaded.running = send
    if (message) loaded.messages.push(userMessage(send, message, message.delivery))
    if (reply.length === 0 && !loaded.running) continue
    loaded.messages.push({ id: replyIdOf(send), role: 'assistant', parts: reply.flatMap((it) => partsOf(it, reply)) })
  }
  loaded.messages.push(...state.queue.map(waitingMessage))
  return loaded
}

function waitingMessage({ id, content, metadata, held }: Waiting): ChatMessage {
  const attachments = content.filter((block) => block.type !== 'text')
  return userMessage(id, { text: textOf(content), attachments, metadata }, held ?? 'waiting')
}

function userMessage(
  send: string,
  message: Pick<UserItem, 'text' | 'attachments' | 'metadata'>,
  delivery: NonNullable<ChatMessage['metadata']>['delivery'],
): ChatMessage {
  const { text, metadata } = message
  const parts = [...filesOf(message), ...(text ? [{ type: 'text' as const, text }] : [])]
  return { id: messageIdOf(send), role: 'user', parts, metadata: { ...metadata, delivery } }
}
