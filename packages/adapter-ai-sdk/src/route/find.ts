import type { Item, Page } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'
import { isMessage, sendOf } from './messages.ts'

/** The items from the last message whose send matches, paging back as far as needed. If none does, all items. */
export async function itemsSince(
  host: ScopedHost,
  id: string,
  newest: Page,
  matches: (send: string) => boolean,
): Promise<Item[]> {
  let items: Item[] = []
  for (let page = newest; ; page = await host.read(id, { before: items[0]!.id, limit: 500 })) {
    const index = page.items.findLastIndex((item) => isMessage(item) && matches(sendOf(item)))
    items = [...page.items.slice(Math.max(index, 0)), ...items]
    if (index >= 0 || !page.older) return items
  }
}
