import type { Item } from '../schema/item.ts'

/**
 * Takes an item out of view if it is only layout: a part that says how a reply is arranged, and has nothing to show.
 * Only a client that rebuilds another library's messages needs those.
 */
export function withoutLayout(item: Item): Item {
  if (item.kind !== 'part') return item
  const { type } = item.part
  const isOver = (type === 'tool_input' || type === 'tool_progress') && item.status !== 'open'
  return isOver || ['step', 'blank', 'reply', 'opaque'].includes(type) ? { ...item, status: 'retracted' } : item
}
