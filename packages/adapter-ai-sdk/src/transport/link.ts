import type { Answer } from '@inkfirst/core'
import type { AbstractChat, ChatInit, ChatTransport } from 'ai'
import { type ChatMessage, type LoadedChat, replyIdOf } from '../protocol.ts'
import { unless } from '../unless.ts'
import { corrected } from './chunks.ts'
import { ChatError } from './errors.ts'
import type { TransportOptions } from './remote.ts'
import { InkfirstTransport, type SendOptions } from './transport.ts'

export type Init = ChatInit<ChatMessage>
export type BaseChat = AbstractChat<ChatMessage>

export type ConnectOptions = TransportOptions & Omit<Init, 'transport' | 'onToolCall' | 'sendAutomaticallyWhen'>

/** Keeps a chat's messages and status in step with the journal, around the streams of its replies. */
export class Link<C extends BaseChat> implements ChatTransport<ChatMessage> {
  readonly chat: C
  readonly transport: InkfirstTransport
  readonly #resumeStream: () => Promise<void>
  #listening = new AbortController()
  #requests = 0
  #sending = 0
  /** A load is dropped if anything else began after it. */
  #version = 0
  #isStale = true
  #running?: string
  #unsent: ChatMessage[] = []

  constructor(
    private readonly options: ConnectOptions,
    create: (init: Init) => C,
  ) {
    this.transport = new InkfirstTransport(options)
    this.chat = create({ ...options, transport: this, onFinish: (event) => this.#finished(event) })
    this.#resumeStream = this.chat.resumeStream
    const state = this.chat['state']
    const replace = state.replaceMessage.bind(state)
    state.replaceMessage = (index, message) => replace(index, corrected(message))
  }

  async sendMessages(options: SendOptions): ReturnType<InkfirstTransport['sendMessages']> {
    const abortSignal = this.#begin()
    this.#unsent = []
    this.#sending++
    const sent = this.transport.send(options).finally(() => this.#sending--)
    const { id, waiting } = await sent.catch((error: unknown) => {
      this.#markUnsent(options.messages.at(-1))
      throw error
    })
    if (waiting || this.#isStale) this.#load().catch(() => {})
    return this.transport.follow(this.chat.id, id, { ...options, abortSignal })
  }

  async reconnectToStream(): ReturnType<InkfirstTransport['reconnectToStream']> {
    return this.transport.follow(this.chat.id, this.#running!, { abortSignal: this.#begin() })
  }

  async resume(): Promise<void> {
    if (this.#listening.signal.aborted) this.#listening = new AbortController()
    try {
      const loaded = await this.#load()
      if (!loaded || this.#requests > 0) return
      if (loaded.error) throw new ChatError(loaded.error)
      this.chat.clearError()
      if (loaded.running !== undefined) await this.#resumeStream()
    } catch (error) {
      this.options.onError?.(error as Error)
      this.chat['setStatus']({ status: 'error', error: error as Error })
    }
  }

  async answer(prompt: string, answer: Answer): Promise<void> {
    await this.transport.answer(this.chat.id, prompt, answer)
    // A prompt can outlast an outage that the reply's stream did not.
    if (this.#requests === 0 && !this.#listening.signal.aborted) void this.resume()
  }

  async continue(): Promise<void> {
    // After a conflict the turn has been continued already, or the chat has gone on. The load shows which.
    await this.transport.continue(this.chat.id).catch(unless('conflict'))
    await this.resume()
  }

  disconnect(): void {
    this.#version++
    this.#listening.abort()
  }

  #begin(): AbortSignal {
    this.#requests++
    this.#version++
    if (this.#listening.signal.aborted) this.#listening = new AbortController()
    return this.#listening.signal
  }

  #finished(event: Parameters<NonNullable<Init['onFinish']>>[0]): void {
    // The SDK tracks only one request, so it reports `ready` while another is still streaming.
    if (--this.#requests > 0 && !event.isError) this.chat['setStatus']({ status: 'streaming' })
    if (!this.#listening.signal.aborted) this.#catchUp().catch(() => {})
    this.options.onFinish?.({ ...event, message: corrected(event.message) })
  }

  /** Takes in what no reply's stream carries, such as another tab's messages, and follows the next reply. */
  async #catchUp(): Promise<void> {
    const loaded = await this.#load()
    if (loaded?.running !== undefined && this.#requests === 0 && this.chat.status === 'ready')
      await this.#resumeStream()
  }

  async #load(): Promise<LoadedChat | undefined> {
    const version = ++this.#version
    this.#isStale = true
    if (this.#sending > 0) return undefined
    const loaded = await this.transport.load(this.chat.id)
    if (version !== this.#version) return undefined
    this.#isStale = false
    this.#running = loaded.running
    // A reply that is streaming may be ahead of the load.
    const liveId = this.#requests > 0 && loaded.running !== undefined && replyIdOf(loaded.running)
    const live = this.chat.messages.find(({ id }) => id === liveId)
    const messages = loaded.messages.map((message) => (message.id === live?.id ? live : message))
    this.chat.messages = this.#unsent.reduce((shown, unsent) => this.#withUnsent(shown, unsent), messages)
    return loaded
  }

  #withUnsent(messages: ChatMessage[], unsent: ChatMessage): ChatMessage[] {
    const index = messages.findIndex(({ id }) => id === unsent.id)
    if (index < 0) return [...messages, unsent]
    // The journal has an edited message's id either way. Only a reply to the edit shows that it arrived.
    const failed = this.transport.failedRequest(this.chat.id, unsent.id)
    const isLostEdit = failed?.action === 'edit' && !messages.some(({ id }) => id === replyIdOf(failed.id))
    return isLostEdit ? [...messages.slice(0, index), unsent] : messages
  }

  /** A failed message stays in view until the next send, so that `regenerate()` tries it again. */
  #markUnsent(message: ChatMessage | undefined): void {
    if (message?.role !== 'user') return
    const unsent = { ...message, metadata: { ...message.metadata, delivery: 'failed' as const } }
    this.#unsent.push(unsent)
    this.chat.messages = this.chat.messages.map((other) => (other.id === unsent.id ? unsent : other))
  }
}
