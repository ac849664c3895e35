import { checked, type ChatEntry } from './events.ts'
import { changedItems } from './fold-items.ts'
import type { Item } from './item.ts'
import { type ChatView, entriesFrom, foldRange, liveRanges, type Range, readItems } from './read-items.ts'

export interface PageQuery {
  /** Default 50. */
  limit?: number
  /** The items before this one. */
  before?: number
  /** This item, in the middle of the page. */
  around?: number
}

export interface Page {
  items: Item[]
  /** Whether the chat has items before, and after, these. */
  older: boolean
  newer: boolean
}

/** A page of items, by default the newest. It costs what the page holds, whatever the chat's length. */
export async function readPage(view: ChatView, { limit = 50, before, around }: PageQuery = {}): Promise<Page> {
  const edge = around ?? before ?? Infinity
  const wanted = around === undefined ? 0 : Math.ceil(limit / 2)
  const after = await itemsFrom(view, edge, wanted + 1)
  const room = limit - Math.min(after.length, wanted)
  const earlier = await itemsBefore(view, edge, room + 1)
  const older = earlier.length > room
  return { items: [...earlier.slice(older ? 1 : 0), ...after.slice(0, wanted)], older, newer: after.length > wanted }
}

async function itemsFrom(view: ChatView, from: number, count: number): Promise<Item[]> {
  const items: Item[] = []
  for await (const item of readItems(view, [from, Infinity])) if (items.push(item) === count) break
  return items
}

async function itemsBefore(view: ChatView, before: number, count: number): Promise<Item[]> {
  let items: Item[] = []
  for (let [from, to] of liveRanges(view.state, [0, before]).reverse()) {
    // Retracted items leave a pass short, and then another follows.
    while (from < to && items.length < count) {
      const { entries, start } = await readBack(view, [from, to], count - items.length)
      const found: Item[][] = []
      for await (const some of foldRange(changedItems, continued(view, entries, to), [start, to])) found.push(some)
      items = [...found.flat(), ...items]
      to = start
    }
  }
  return items.slice(-count)
}

/** The entries at the end of a range that start `count` items. */
async function readBack(
  view: ChatView,
  [from, to]: Range,
  count: number,
): Promise<{ entries: ChatEntry[]; start: number }> {
  const entries: ChatEntry[] = []
  for await (const batch of view.reader.before(Math.min(to, view.state.seq + 0.5))) {
    for (const unchecked of batch) {
      if (unchecked.seq < from) return { entries: entries.reverse(), start: from }
      const entry = checked(unchecked)
      entries.push(entry)
      if (startsItem(entry) && --count === 0) return { entries: entries.reverse(), start: entry.seq }
    }
  }
  return { entries: entries.reverse(), start: from }
}

function startsItem(entry: ChatEntry): boolean {
  if (entry.type === 'delta') return entry.item === entry.seq
  return changedItems(entry, () => undefined).some((item) => item.id === entry.seq)
}

async function* continued(view: ChatView, entries: ChatEntry[], from: number): AsyncGenerator<ChatEntry[]> {
  yield entries
  if (from <= view.state.seq) yield* entriesFrom(view, from)
}
