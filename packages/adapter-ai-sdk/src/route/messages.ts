import { type Item, type ItemOf, joinContinued } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'

export type UserItem = ItemOf<'user' | 'command'>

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

/** A page has only the start of a long output, and the start of JSON is of no use to a client. */
export async function withFullContent(host: ScopedHost, id: string, item: Item): Promise<Item> {
  const isCut = item.shortened || (item.kind === 'tool' && item.fullLength && item.status !== 'open')
  // A browser's result and a preliminary one give way to the call's own, which may even come before they are read.
  if (item.kind === 'prompt') return item
  if (item.kind === 'part' && item.part.type === 'tool_progress')
    return isCut && item.status === 'open' ? host.item(id, item.id).catch(() => item) : item
  return isCut ? host.item(id, item.id) : item
}
