import type { Item } from '@inkfirst/core'
import { getToolName, isToolUIPart, type ReasoningUIPart, type TextUIPart, type UIMessageChunk } from 'ai'
import { callOf, type Part, partsOf } from '../parts.ts'
import type { ChatMessage, Frame } from '../protocol.ts'

type Words = TextUIPart | ReasoningUIPart

/** Turns a reply's frames into the chunks that `useChat` has not had yet, however often a frame is repeated. */
export class Chunks {
  #items?: Item[]
  readonly #shown = new Map<string, Part>()
  /** The parts of which some text was taken back, so that their deltas no longer add up to their text. */
  readonly #corrected = new Set<string>()

  constructor(private readonly messageId: string) {}

  *of(frame: Frame): Generator<UIMessageChunk> {
    if (frame.type === 'end') return yield frame.error ? { type: 'error', errorText: frame.error } : { type: 'finish' }
    if (!this.#items) yield { type: 'start', messageId: this.messageId }
    const before = this.#items ?? []

    if (frame.type === 'items') {
      this.#items = frame.items
      const ids = new Set(frame.items.map(({ id }) => id))
      for (const item of before) if (!ids.has(item.id)) yield* this.#show({ ...item, text: '', status: 'retracted' })
      for (const item of frame.items) yield* this.#show(item)
      return
    }
    const item = frame.type === 'item' ? frame.item : grown(before, frame)
    this.#items = [...before.filter(({ id }) => id !== item.id), item].sort((a, b) => a.id - b.id)
    yield* this.#show(callOf(item, this.#items) ?? item)
  }

  *#show(item: Item): Generator<UIMessageChunk> {
    for (const [index, part] of partsOf(item, this.#items!).entries()) {
      const id = `${item.id}-${index}`
      const before = this.#shown.get(id)
      this.#shown.set(id, part)
      if (isWords(part)) yield* this.#words(id, part, before as Words | undefined)
      else if (JSON.stringify(part) !== JSON.stringify(before)) yield* partChunks(part, before === undefined)
    }
  }

  *#words(id: string, { type, text, state }: Words, before: Words | undefined): Generator<UIMessageChunk> {
    if (before?.state === 'done') return
    if (!before) yield { type: `${type}-start`, id }
    const had = before?.text ?? ''
    const goesOn = text.startsWith(had)
    if (!goesOn) this.#corrected.add(id)
    const providerMetadata = this.#corrected.has(id) ? { inkfirst: { text } } : undefined
    if (text !== had) yield { type: `${type}-delta`, id, delta: goesOn ? text.slice(had.length) : '', providerMetadata }
    if (state === 'done') yield { type: `${type}-end`, id, providerMetadata }
  }
}

/** The AI SDK has no chunk that retracts text, so a text's later chunks carry the right text as metadata. This puts it in place. */
export function corrected(message: ChatMessage): ChatMessage {
  const parts = message.parts.flatMap((part): Part[] => {
    const text = isWords(part) ? part.providerMetadata?.inkfirst?.text : undefined
    if (typeof text !== 'string') return [part]
    return text ? [{ ...(part as Words), text }] : []
  })
  return { ...message, parts }
}

function grown(items: Item[], delta: Frame & { type: 'delta' }): Item {
  const item = items.findLast(({ id }) => id === delta.item)!
  return { ...item, text: item.text + delta.text }
}

function isWords(part: Part): part is Words {
  return part.type === 'text' || part.type === 'reasoning'
}

function* partChunks(part: Part, isNew: boolean): Generator<UIMessageChunk> {
  if (!isToolUIPart(part)) return yield part as UIMessageChunk
  const { toolCallId, input, providerExecuted } = part
  if (isNew || part.state === 'input-available')
    yield { type: 'tool-input-available', toolCallId, toolName: getToolName(part), input, providerExecuted }
  switch (part.state) {
    case 'approval-requested': {
      const { id: approvalId, descriptor: approvalDescriptor } = part.approval
      return yield { type: 'tool-approval-request', toolCallId, approvalId, approvalDescriptor }
    }
    case 'output-available':
      return yield { type: 'tool-output-available', toolCallId, output: part.output, preliminary: part.preliminary }
    case 'output-error':
      return yield { type: 'tool-output-error', toolCallId, errorText: part.errorText }
    case 'output-denied':
      // A denied part must have an `approval`, and the AI SDK sets that only from a request chunk.
      yield { type: 'tool-approval-request', toolCallId, approvalId: part.approval.id }
      yield { type: 'tool-output-denied', toolCallId }
  }
}
