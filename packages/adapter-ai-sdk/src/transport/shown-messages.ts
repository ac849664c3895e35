import { type ChatMessage, replyIdOf } from '../protocol.ts'
import type { BaseChat } from './driver.ts'
import { Pages } from './pages.ts'
import type { InkfirstTransport } from './transport.ts'

/** Gives a chat its messages: those that were loaded, the reply that is streaming, and the sends that failed. */
export class ShownMessages {
  readonly pages = new Pages()
  readonly #unsent = new Map<string, ChatMessage>()

  constructor(
    private readonly chat: BaseChat,
    private readonly transport: InkfirstTransport,
  ) {}

  get hasUnsent(): boolean {
    return this.chat.messages.some(({ metadata }) => metadata?.delivery === 'failed')
  }

  /** Whether the app has changed a message's words since it was loaded, as with `setMessages`. */
  isEdited({ id, parts }: ChatMessage): boolean {
    const loaded = this.pages.messages.find((other) => other.id === id)
    return loaded !== undefined && !this.#unsent.has(id) && wordsOf(loaded.parts) !== wordsOf(parts)
  }

  /** The reply with the id `streaming` may be ahead of the pages, so it stays as it is. */
  showPages(streaming: string | undefined): void {
    const live = this.chat.messages.find(({ id }) => id === streaming)
    const messages = this.pages.messages.map((message) => (message.id === live?.id ? live : message))
    this.#show([...this.#unsent.values()].reduce((shown, unsent) => this.#withUnsent(shown, unsent), messages))
  }

  showOlder(older: ChatMessage[]): void {
    const [first, ...rest] = this.chat.messages
    this.#show([...older, ...(first ? [withoutMark(first)] : []), ...rest])
  }

  /** A failed message stays in view until a later send gets through, so that `regenerate()` tries it again. */
  markUnsent(message: ChatMessage | undefined): void {
    if (message?.role !== 'user') return
    const unsent = { ...message, metadata: { ...message.metadata, delivery: 'failed' as const } }
    this.#unsent.set(unsent.id, unsent)
    this.chat.messages = this.chat.messages.map((other) => (other.id === unsent.id ? unsent : other))
  }

  /** Call it as a send begins, and its result once that has got through. */
  forgettingUnsent(): () => void {
    const earlier = [...this.#unsent.keys()]
    return () => earlier.forEach((id) => this.#unsent.delete(id))
  }

  #show(messages: ChatMessage[]): void {
    const [first] = messages
    const hasOlder = first && this.pages.before !== undefined
    this.chat.messages = hasOlder
      ? messages.with(0, { ...first, metadata: { ...first.metadata, older: true } })
      : messages
  }

  #withUnsent(messages: ChatMessage[], unsent: ChatMessage): ChatMessage[] {
    const index = messages.findIndex(({ id }) => id === unsent.id)
    if (index < 0) return [...messages, unsent]
    // The journal has an edited or regenerated message's id either way. Only a new reply shows that the request arrived.
    const failed = this.transport.failedRequest(this.chat.id, unsent.id)
    const isLost = failed && failed.action !== 'send' && !messages.some(({ id }) => id === replyIdOf(failed.id))
    return isLost ? [...messages.slice(0, index), unsent] : messages
  }
}

function withoutMark(message: ChatMessage): ChatMessage {
  const { older, ...metadata } = message.metadata ?? {}
  return older ? { ...message, metadata } : message
}

function wordsOf(parts: ChatMessage['parts']): string {
  return parts.map((part) => (part.type === 'text' ? part.text : '')).join('')
}
