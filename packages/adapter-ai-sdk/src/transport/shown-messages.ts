import { type ChatMessage, replyIdOf } from '../protocol.ts'
import type { BaseChat } from './driver.ts'
import { Pages } from './pages.ts'
import type { InkfirstTransport } from './transport.ts'

/** Gives a chat its messages: those that were loaded, the reply that is streaming, and the sends that failed. */
export class ShownMessages {
  readonly pages = new Pages()
  #unsent: ChatMessage[] = []

  constructor(
    private readonly chat: BaseChat,
    private readonly transport: InkfirstTransport,
  ) {}

  /** The reply with the id `streaming` may be ahead of the pages, so it stays as it is. */
  showPages(streaming: string | undefined): void {
    const live = this.chat.messages.find(({ id }) => id === streaming)
    const messages = this.pages.messages.map((message) => (message.id === live?.id ? live : message))
    this.#show(this.#unsent.reduce((shown, unsent) => this.#withUnsent(shown, unsent), messages))
  }

  showOlder(older: ChatMessage[]): void {
    const [first, ...rest] = this.chat.messages
    this.#show([...older, ...(first ? [withoutMark(first)] : []), ...rest])
  }

  /** A failed message stays in view until the next send, so that `regenerate()` tries it again. */
  markUnsent(message: ChatMessage | undefined): void {
    if (message?.role !== 'user') return
    const unsent = { ...message, metadata: { ...message.metadata, delivery: 'failed' as const } }
    this.#unsent.push(unsent)
    this.chat.messages = this.chat.messages.map((other) => (other.id === unsent.id ? unsent : other))
  }

  forgetUnsent(): void {
    this.#unsent = []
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
    // The journal has an edited message's id either way. Only a reply to the edit shows that it arrived.
    const failed = this.transport.failedRequest(this.chat.id, unsent.id)
    const isLostEdit = failed?.action === 'edit' && !messages.some(({ id }) => id === replyIdOf(failed.id))
    return isLostEdit ? [...messages.slice(0, index), unsent] : messages
  }
}

function withoutMark(message: ChatMessage): ChatMessage {
  const { older, ...metadata } = message.metadata ?? {}
  return older ? { ...message, metadata } : message
}
