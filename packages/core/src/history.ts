import { fitForModel } from './attachment.ts'
import { type AssistantBlock, type Content, textContent, type ToolResultBlock } from './content.ts'
import { bodyOf, type ChatEntry } from './events.ts'
import { changedItems, type FindItem } from './fold-items.ts'
import type { Item, ItemOf } from './item.ts'
import { type ChatView, readItemsWith } from './read-items.ts'

/** A conversation as a model is given it. Each tool call's result is in the message after its own. */
export type HistoryMessage =
  | { role: 'user'; content: (Content[number] | ToolResultBlock)[]; timestamp?: string }
  | { role: 'assistant'; content: AssistantBlock[]; timestamp?: string }

/** An item, with what only a model needs of its line. */
type Remembered = Item & { content?: Content; signature?: string; reply?: string; kept?: number }

export const NO_RESULT = 'The tool call was interrupted before it gave a result.'

/**
 * What the user saw before an item, for an agent to go on from. It leaves out subagents, messages that were never
 * sent, what a rewind took back, and what a compaction's summary replaces.
 */
export function readHistory(view: ChatView, before?: number): Promise<HistoryMessage[]> {
  return historyReader()(view, before)
}

/** `readHistory` for a chat that only grows between calls. It reads no finished item twice. */
export function historyReader(): typeof readHistory {
  let known = { items: [] as Remembered[], next: 0 }
  return async (view, before = Infinity) => {
    let items = [...known.items]
    let isFinal = true
    for await (const item of readItemsWith(remembered, view, [known.next, before])) {
      isFinal &&= item.status !== 'open'
      if (item.kept !== undefined) items = [item, ...lastOf(items, item.kept)]
      else if (item.parent === undefined && (item.kind !== 'notice' || item.content)) items.push(item)
    }
    if (isFinal) known = { items, next: Math.min(before, view.state.seq + 1) }
    const history = new History()
    for (const [index, item] of items.entries()) if (!isLocalCommand(item, items[index + 1])) history.add(item)
    return history.messages
  }
}

/** A slash command that no model answered was for the program alone. */
function isLocalCommand({ kind, text }: Item, next: Item | undefined): boolean {
  return kind === 'command' && text.startsWith('/') && (next === undefined || next.kind === 'command' || 'send' in next)
}

/** The command that asked for a compaction is not among what that keeps. */
function lastOf(items: Remembered[], count: number): Remembered[] {
  return count > 0 ? items.filter(({ kind }) => kind !== 'command').slice(-count) : []
}

function remembered(entry: ChatEntry, find: FindItem): Remembered[] {
  const items = changedItems(entry, find)
  const adding = (extra: Partial<Remembered>): Remembered[] => items.map((item) => Object.assign(item, extra))
  if (entry.type === 'compaction' && entry.summary)
    return adding({ kept: entry.kept ?? 0, content: textContent(entry.summary) })
  if (entry.type === 'assistant') {
    const [block] = entry.message.content
    return adding({ reply: entry.message.id, signature: block.type === 'thinking' ? block.signature : undefined })
  }
  if (entry.type !== 'user') return items
  const body = bodyOf(entry)
  const content = Array.isArray(body) ? body : body.content
  if (entry.kind !== 'context')
    return adding({ content, reply: (find(entry.item ?? entry.seq) as Remembered | undefined)?.reply })
  return [{ id: entry.seq, kind: 'user', text: '', status: 'done', parent: entry.parent, content }]
}

class History {
  readonly messages: HistoryMessage[] = []
  #reply?: { id?: string; blocks: AssistantBlock[]; results?: ToolResultBlock[] }
  readonly #calls = new Set<string>()

  add(item: Remembered): void {
    const text = item.text.toWellFormed()
    if (item.kind === 'tool') return this.#addCall(item)
    if (item.kind === 'text' && text.trim()) return this.#say(item, { type: 'text', text })
    if (item.signature) return this.#say(item, { type: 'thinking', thinking: item.text, signature: item.signature })
    if ('delivery' in item && (item.delivery === 'withdrawn' || item.delivery === 'rejected')) return
    const content = sendable(item.content ?? [])
    if (content.length === 0) return
    this.messages.push({ role: 'user', content, timestamp: item.timestamp })
    this.#reply = undefined
  }

  #say(item: Remembered, block: AssistantBlock): void {
    if (!this.#reply || (this.#reply.results && (this.#reply.id !== item.reply || block.type !== 'tool_use'))) {
      this.#reply = { blocks: [] }
      this.messages.push({ role: 'assistant', content: this.#reply.blocks, timestamp: item.timestamp })
    }
    this.#reply.id = item.reply
    this.#reply.blocks.push(block)
  }

  #addCall(call: ItemOf<'tool'> & Remembered): void {
    // Model APIs refuse a call id that repeats or has other characters.
    const id = /^[\w-]{1,64}$/.test(call.key) && !this.#calls.has(call.key) ? call.key : `call_item_${call.id}`
    this.#calls.add(id)
    this.#say(call, { type: 'tool_use', id, name: call.name, input: call.input })
    const reply = this.#reply!
    if (!reply.results) this.messages.push({ role: 'user', content: (reply.results = []), timestamp: call.timestamp })
    const content = sendable(call.content ?? textContent(NO_RESULT))
    reply.results.push({ type: 'tool_result', tool_use_id: id, content, is_error: call.status !== 'done' })
  }
}

/** Model APIs refuse blank text, half a surrogate pair and a bad attachment. */
function sendable(content: Content): Content {
  return content
    .filter((block) => block.type !== 'text' || block.text.trim())
    .map((block) => (block.type === 'text' ? { ...block, text: block.text.toWellFormed() } : fitForModel(block)))
}
