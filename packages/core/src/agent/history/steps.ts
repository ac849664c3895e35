import { type AssistantBlock, type Content, textContent, type ToolResultBlock } from '../../schema/content.ts'
import type { ItemOf } from '../../schema/item.ts'
import type { ProviderData } from '../../schema/values.ts'
import type { HistoryMessage, Step } from './messages.ts'
import type { Remembered } from './remembered.ts'

/** What a model is told in place of the result of an interrupted tool call. */
export const NO_RESULT = 'The tool call was interrupted before it gave a result.'
const NO_MESSAGE = 'The tool failed without a message.'

/** Groups items into steps. `turn` is the id of the message being sent, if that is among them. */
export function stepsOf(items: Remembered[], turn?: number): Step[] {
  const builder = new StepBuilder()
  for (const [index, item] of items.entries())
    if (item.id === turn || !isLocalCommand(item, items[index + 1])) builder.add(item)
  return builder.steps
}

/** A slash command that no model answered was for the program alone. */
function isLocalCommand({ kind, text }: Remembered, next: Remembered | undefined): boolean {
  return kind === 'command' && text.startsWith('/') && (next === undefined || next.kind === 'command' || 'send' in next)
}

class StepBuilder {
  readonly steps: Step[] = []
  #reply?: { id?: string; step: Step; blocks: AssistantBlock[]; results?: ToolResultBlock[] }

  add(item: Remembered): void {
    const { text, signature = '', providerData } = item
    if (item.kind === 'tool') return this.#addCall(item)
    if (item.kind === 'text' && text.trim()) return this.#say(item, { type: 'text', text: text.toWellFormed() })
    if (item.kind === 'thinking' && (signature || providerData))
      return this.#say(item, { type: 'thinking', thinking: text, signature })
    if ('delivery' in item && (item.delivery === 'withdrawn' || item.delivery === 'rejected')) return
    const content = sendable(item.content ?? [])
    if (content.length === 0 && !(item.content && providerData)) return
    const kind = item.kept !== undefined ? 'summary' : item.isContext || item.kind === 'notice' ? 'context' : 'message'
    const message: HistoryMessage = { role: 'user', content, timestamp: item.timestamp }
    if (kind === 'context') message.isContext = true
    this.steps.push({ id: item.id, kind, calls: [], messages: [withData(message, providerData)] })
    this.#reply = undefined
  }

  #say(item: Remembered, block: AssistantBlock): void {
    // Words after a call usually answer its result. A provider's own reply must stay in one piece, though.
    const goesOn = this.#reply?.id === item.reply && (block.type === 'tool_use' || item.providerData !== undefined)
    if (!this.#reply || (this.#reply.results && !goesOn)) {
      const blocks: AssistantBlock[] = []
      const messages: HistoryMessage[] = [{ role: 'assistant', content: blocks, timestamp: item.timestamp }]
      this.#reply = { blocks, step: { id: item.id, kind: 'reply', calls: [], messages } }
      this.steps.push(this.#reply.step)
    }
    this.#reply.id = item.reply
    this.#reply.blocks.push(withData(block, item.providerData))
  }

  #addCall(call: ItemOf<'tool'> & Remembered): void {
    const { key: id, name, input, timestamp } = call
    this.#say(call, { type: 'tool_use', id, name, input })
    const reply = this.#reply!
    reply.step.calls.push(call.id)
    if (!reply.results) reply.step.messages.push({ role: 'user', content: (reply.results = []), timestamp })
    const isError = call.status !== 'done'
    const content = sendable(call.content ?? textContent(NO_RESULT))
    // Anthropic refuses an error that has no text.
    if (isError && !content.some(({ type }) => type === 'text')) content.unshift(...textContent(NO_MESSAGE))
    reply.results.push(withData({ type: 'tool_result', tool_use_id: id, content, is_error: isError }, call.resultData))
  }
}

function withData<T extends object>(value: T, providerData: ProviderData | undefined): T {
  return providerData ? { ...value, providerData } : value
}

/** Model APIs refuse blank text, and half a surrogate pair. */
export function sendable(content: Content): Content {
  return content
    .filter((block) => block.type !== 'text' || block.text.trim())
    .map((block) => (block.type === 'text' ? { ...block, text: block.text.toWellFormed() } : block))
}

/** The steps' messages. Model APIs refuse a call id that repeats, is too long or has other characters. */
export function messagesOf(steps: Step[], longestId: number, waiting: number[] = []): HistoryMessage[] {
  const used = new Set<string>()
  return steps.flatMap(({ calls, messages }) => {
    if (calls.length === 0) return messages
    const ids: string[] = []
    const idFor = (key: string): string => {
      const isFine = /^[\w-]+$/.test(key) && key.length <= longestId && !used.has(key)
      const id = isFine ? key : `call_item_${calls[ids.length]}`
      used.add(id)
      ids.push(id)
      return id
    }
    return messages.flatMap((message): HistoryMessage | [] => {
      if (message.role === 'assistant') {
        const content = message.content.map((block) =>
          block.type === 'tool_use' ? { ...block, id: idFor(block.id) } : block,
        )
        return { ...message, content }
      }
      const content = message.content
        .map((block, index) => (block.type === 'tool_result' ? { ...block, tool_use_id: ids[index]! } : block))
        .filter(({ type }, index) => type !== 'tool_result' || !waiting.includes(calls[index]!))
      return content.length > 0 ? { ...message, content } : []
    })
  })
}
