import type { Item, ItemOf } from '@inkfirst/core'

/** The items that show as one part. `item` gives the part its place, and only a tool call has the others. */
export interface Slot {
  item: Item
  call?: ItemOf<'tool'>
  approval?: ItemOf<'prompt'>
  /** The request for a browser to run the call. */
  asked?: ItemOf<'prompt'>
  progress?: ItemOf<'part'>
}

/** Gathers a reply's items into slots, in constant time for each. Give it new items in their order. */
export class Slots {
  readonly all: Slot[] = []
  readonly #byItem = new Map<number, Slot>()
  /** The latest call with each key. */
  readonly #byKey = new Map<string, Slot>()

  /** Takes a new or changed item, and returns its slot. */
  put(item: Item): Slot {
    const slot = this.#byItem.get(item.id) ?? this.#callFor(item) ?? this.#add(item)
    this.#byItem.set(item.id, slot)
    if (slot.item.id === item.id) slot.item = item
    if (item.kind === 'tool') slot.call = item
    else if (item.kind === 'prompt' && item.prompt.kind === 'tool') slot.asked = item
    else if (item.kind === 'prompt' && slot.call) slot.approval = item
    else if (item.kind === 'part' && item.part.type === 'tool_progress') slot.progress = item
    return slot
  }

  #add(item: Item): Slot {
    const slot = { item }
    this.all.push(slot)
    if (item.kind === 'tool') this.#byKey.set(item.key, slot)
    if (item.kind === 'part' && item.part.type === 'tool_input') this.#byKey.set(item.part.key, slot)
    return slot
  }

  #callFor(item: Item): Slot | undefined {
    if (item.kind === 'part') return item.part.type === 'tool_progress' ? this.#byKey.get(item.part.key) : undefined
    const slot = item.key === undefined ? undefined : this.#byKey.get(item.key)
    if (item.kind === 'prompt') return item.prompt.kind !== 'question' && slot?.call ? slot : undefined
    const awaitsCall = slot && !slot.call && (slot.item.status === 'open' || slot.item.status === 'done')
    return item.kind === 'tool' && awaitsCall ? slot : undefined
  }
}
