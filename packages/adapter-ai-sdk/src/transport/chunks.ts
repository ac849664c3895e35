import type { Item } from '@inkfirst/core'
import { isToolUIPart, type ReasoningUIPart, type TextUIPart, type UIMessageChunk } from 'ai'
import type { WordsDetails } from '../details.ts'
import { metadataIn, type Part, partsOf } from '../parts.ts'
import type { Frame } from '../protocol.ts'
import { type Slot, Slots } from '../slots.ts'
import { toolChunks, type ToolPart } from './tool-chunks.ts'

type Words = TextUIPart | ReasoningUIPart

/** Turns a reply's frames into the chunks that `useChat` has not had yet, however often a frame is repeated. */
export class Chunks {
  /** Set when something that was shown is taken back. No chunk can say that, so only a replay shows it. */
  isStale = false
  #hasStarted = false
  #isFirstFrame = true
  #lastTransient = 0
  #slots = new Slots()
  readonly #items = new Map<number, Item>()
  readonly #shown = new Map<string, Part>()
  /** The chunk id of each text and reasoning that is open. */
  readonly #ids = new Map<string, string>()

  constructor(
    readonly messageId: string,
    private readonly onSlot?: (slot: Slot, isFirstFrame: boolean) => void,
  ) {}

  /** The reply as it is now, for a message that starts empty. */
  replay(): UIMessageChunk[] {
    if (!this.#hasStarted) return []
    const items = [...this.#items.values()].sort((a, b) => a.id - b.id)
    for (const known of [this.#items, this.#shown, this.#ids]) known.clear()
    this.#slots = new Slots()
    this.#hasStarted = this.isStale = false
    return [...this.of({ type: 'items', items })]
  }

  *of(frame: Frame): Generator<UIMessageChunk> {
    if (frame.type === 'parked' || frame.type === 'behind') return
    if (frame.type === 'end')
      return yield frame.error
        ? { type: 'error', errorText: frame.error }
        : { type: 'finish', finishReason: frame.finishReason }
    if (!this.#hasStarted) yield { type: 'start', messageId: this.messageId }
    this.#hasStarted = true
    switch (frame.type) {
      case 'items':
        return yield* this.#replace(frame.items)
      case 'item':
        return yield* this.#show(this.#put(frame.item))
      case 'delta': {
        const item = this.#items.get(frame.item)!
        return yield* this.#show(this.#put({ ...item, text: item.text + frame.text }), frame.text)
      }
      case 'transient':
        if (frame.seq <= this.#lastTransient) return
        this.#lastTransient = frame.seq
        return yield { type: `data-${frame.name}`, id: frame.key, data: frame.data, transient: true }
    }
  }

  *#replace(items: Item[]): Generator<UIMessageChunk> {
    const ids = new Set(items.map(({ id }) => id))
    for (const item of this.#items.values()) {
      if (ids.has(item.id)) continue
      yield* this.#show(this.#slots.put({ ...item, text: '', status: 'retracted' }))
      this.#items.delete(item.id)
      this.isStale = true
    }
    for (const slot of new Set(items.map((item) => this.#put(item)))) yield* this.#show(slot)
    this.#isFirstFrame = false
  }

  #put(item: Item): Slot {
    this.#items.set(item.id, item)
    return this.#slots.put(item)
  }

  /** With `added`, that text is all that is new, which saves comparing a long text with its last version. */
  *#show(slot: Slot, added?: string): Generator<UIMessageChunk> {
    this.onSlot?.(slot, this.#isFirstFrame)
    const messageMetadata = metadataIn(slot.item)
    if (messageMetadata !== undefined) yield { type: 'message-metadata', messageMetadata }
    for (const [index, part] of partsOf(slot).entries()) {
      const id = `${slot.item.id}-${index}`
      const before = this.#shown.get(id)
      this.#shown.set(id, part)
      if (isWords(part)) yield* this.#words(id, part, before as Words | undefined, added)
      else if (added === undefined ? JSON.stringify(part) === JSON.stringify(before) : index > 0) continue
      else if (isToolUIPart(part)) yield* toolChunks(part, before as ToolPart | undefined, added)
      // The AI SDK keeps a data chunk as its part, and changes it at the next update.
      else yield part.type === 'step-start' ? { type: 'start-step' } : ({ ...part } as UIMessageChunk)
    }
  }

  *#words(place: string, part: Words, before: Words | undefined, added?: string): Generator<UIMessageChunk> {
    const { type, text, state, providerMetadata } = part
    const had = before?.text ?? ''
    const goesOn = added !== undefined || text.startsWith(had)
    if (!goesOn || (before?.state === 'done' && text !== had)) this.isStale = true
    if (before?.state === 'done') return
    const id = (before ? this.#ids.get(place) : this.#newId(place, part))!
    if (!before) yield { type: `${type}-start`, id, providerMetadata }
    const delta = added ?? (goesOn ? text.slice(had.length) : '')
    if (delta) yield { type: `${type}-delta`, id, delta, providerMetadata }
    if (state !== 'done') return
    this.#ids.delete(place)
    const { citations } = part as WordsDetails
    yield { type: `${type}-end`, id, providerMetadata, ...(citations && { citations }) }
  }

  /** A reasoning part shows the id of its chunks, so it keeps its own unless an open part has that. */
  #newId(place: string, part: Words): string {
    const own = part.type === 'reasoning' ? part.id : undefined
    const id = own === undefined || [...this.#ids.values()].includes(own) ? place : own
    this.#ids.set(place, id)
    return id
  }
}

function isWords(part: Part): part is Words {
  return part.type === 'text' || part.type === 'reasoning'
}
