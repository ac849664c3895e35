import {
  type ChatState,
  isBusy,
  isOutage,
  type Item,
  type ItemOf,
  joinContinued,
  textContent,
  textOf,
} from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'
import { replyOf } from '../parts.ts'
import { type ChatMessage, type LoadedChat, messageIdOf, replyIdOf } from '../protocol.ts'
import { userParts } from './user-parts.ts'

export type UserItem = ItemOf<'user' | 'command'>
type Waiting = ChatState['queue'][number]

interface Turn {
  message?: UserItem
  reply: Item[]
  isLast?: boolean
}

/** A placeholder send id for the items that come before the chat's first message. */
export const NO_SEND = '~start'

export function isMessage(item: Item): item is UserItem {
  return (item.kind === 'user' || item.kind === 'command') && item.parent === undefined
}

/** An imported message has no send of its own. */
export function sendOf(item: UserItem): string {
  return item.send ?? `~item~${item.id}`
}

/**
 * Joins the pieces of a continued text, and hides a subagent's items except its prompts. If the journal has failed, open
 * items are shown as interrupted.
 */
export function visibleItems(
  items: Item[],
  { isTurnOpen, hasFailed }: { isTurnOpen: boolean; hasFailed: boolean },
): Item[] {
  return joinContinued(items, isTurnOpen)
    .filter((item) => item.parent === undefined || item.kind === 'prompt')
    .map((item) => (hasFailed && item.status === 'open' ? { ...item, status: 'interrupted' } : item))
}

/** The whole chat as the parts of a `LoadedChat`'s JSON. A chat of photos would not fit in memory as one value. */
export async function loadChat(host: ScopedHost, id: string): Promise<AsyncIterable<string>> {
  const chat = await host.export(id)
  const { state } = chat.snapshot
  const { error } = await host.summary(id)
  if (isOutage(error)) throw error
  return (async function* () {
    const rest: Omit<LoadedChat, 'messages'> = { error }
    let count = 0
    const element = (message: ChatMessage): string => `${count++ ? ',' : ''}${JSON.stringify(message)}`
    yield '{"messages":['
    for await (const { message, reply, isLast = false } of turnsOf(chat.items())) {
      const send = message ? sendOf(message) : NO_SEND
      const items = visibleItems(reply, { isTurnOpen: isLast && state.turnOpen, hasFailed: error !== undefined })
      if (isLast && isBusy(state) && !error) rest.running = send
      if (message) yield element(userMessage(send, message, message.delivery))
      if (items.length === 0 && !rest.running) continue
      const replies = repliesIn(items, replyIdOf(send))
      for (const each of replies) {
        const { parts, metadata: own } = replyOf(each.items)
        const metadata = isLast && state.interrupted && each === replies.at(-1) ? { ...own, interrupted: true } : own
        yield element({ id: each.id, role: 'assistant', parts, metadata })
      }
    }
    for (const waiting of state.queue) yield element(waitingMessage(await withFullContent(host, id, waiting)))
    const fields = JSON.stringify(rest).slice(1)
    yield fields === '}' ? ']}' : `],${fields}`
  })()
}

/** A turn has one reply, unless it was imported with several, each under an id of its own. */
function repliesIn(items: Item[], id: string): { id: string; items: Item[] }[] {
  const replies = [{ id, items: [] as Item[] }]
  for (const item of items) {
    if (item.kind === 'part' && item.part.type === 'reply') replies.push({ id: item.part.id, items: [] })
    else replies.at(-1)!.items.push(item)
  }
  return replies.length > 1 && replies[0]!.items.length === 0 ? replies.slice(1) : replies
}

/** Each message with all that came before the next. The first turn has no message. */
async function* turnsOf(items: AsyncIterable<Item>): AsyncGenerator<Turn> {
  let turn: Turn = { reply: [] }
  for await (const item of items) {
    if (!isMessage(item)) turn.reply.push(item)
    else {
      yield turn
      turn = { message: item, reply: [] }
    }
  }
  yield { ...turn, isLast: true }
}

/** A message that has left the queue meanwhile is shown without its files, until the next load. */
async function withFullContent(host: ScopedHost, id: string, waiting: Waiting): Promise<Waiting> {
  if (!waiting.stored) return waiting
  const found = await host.waiting(id, waiting.id).catch(() => undefined)
  return { ...waiting, content: found?.content ?? textContent(textOf(waiting.content)) }
}

function waitingMessage({ id, content, metadata, details, held }: Waiting): ChatMessage {
  const attachments = content.filter((block) => block.type !== 'text')
  return userMessage(id, { text: textOf(content), attachments, metadata, details }, held ?? 'waiting')
}

function userMessage(
  send: string,
  message: Pick<UserItem, 'text' | 'attachments' | 'metadata' | 'details'>,
  delivery: NonNullable<ChatMessage['metadata']>['delivery'],
): ChatMessage {
  return { id: messageIdOf(send), role: 'user', parts: userParts(message), metadata: { ...message.metadata, delivery } }
}
