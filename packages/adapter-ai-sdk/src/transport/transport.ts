import type { Answer } from '@inkfirst/core'
import { type ChatTransport, generateId, type UIMessageChunk } from 'ai'
import { type ChatMessage, type LoadedChat, replyIdOf, resendId } from '../protocol.ts'
import { Chunks } from './chunks.ts'
import { ChatError, unlessMissing } from './errors.ts'
import { Remote, type RequestOptions, type TransportOptions } from './remote.ts'
import { ChatSender, type SendBody } from './sender.ts'

export type SendOptions = Parameters<ChatTransport<ChatMessage>['sendMessages']>[0]
type Stream = ReadableStream<UIMessageChunk>

/** An abort only stops listening, since `useChat` also aborts when it unmounts. `stop` ends the turn. */
export class InkfirstTransport implements ChatTransport<ChatMessage> {
  readonly resumeStreamIsReplay = true
  readonly #remote: Remote
  readonly #senders = new Map<string, ChatSender>()

  constructor(private readonly options: TransportOptions = {}) {
    this.#remote = new Remote(options)
  }

  async sendMessages(options: SendOptions): Promise<Stream> {
    return this.follow(options.chatId, (await this.send(options)).id, options)
  }

  async reconnectToStream(options: RequestOptions & { chatId: string }): Promise<Stream | null> {
    const { running } = await this.load(options.chatId, options)
    return running === undefined ? null : this.follow(options.chatId, running, options)
  }

  /** A chat that doesn't exist yet is empty. */
  async load(chat: string, options?: RequestOptions): Promise<LoadedChat> {
    const request = (): Promise<LoadedChat> => this.#remote.json({ chat }, undefined, options)
    const loaded = (await unlessMissing(this.#remote.retrying(request, options?.abortSignal))) ?? { messages: [] }
    const { seen } = this.#sender(chat)
    for (const { id, role } of loaded.messages) if (role === 'user') seen.add(id)
    if (loaded.running !== undefined) seen.add(loaded.running)
    return loaded
  }

  /** Stops the turn, and every message that was sent before this call. */
  stop(chat: string): Promise<void> {
    return this.#sender(chat).stop()
  }

  /** The request that regenerating this message would repeat. */
  failedRequest(chat: string, message: string): SendBody | undefined {
    return this.#senders.get(chat)?.failed.get(message)
  }

  /** `prompt` is the id of an approval or a question. */
  answer(chat: string, prompt: string, answer: Answer): Promise<void> {
    return this.#remote.once(chat, { action: 'answer', prompt: Number(prompt), answer })
  }

  /** Goes on with a turn that was interrupted. `reconnectToStream` then gives its reply. */
  continue(chat: string): Promise<void> {
    return this.#remote.once(chat, { action: 'continue' })
  }

  /** Sends only the last message, and resolves once it is on disk. An abort does not cancel the send. */
  async send({
    chatId,
    messages,
    trigger,
    messageId,
    headers,
    body: own,
  }: SendOptions): Promise<{ id: string; waiting: boolean }> {
    const message = messages.at(-1)
    if (message?.role !== 'user')
      throw new ChatError({
        code: 'invalid_input',
        message: "Only a user's message can be sent. Tools run on the server",
      })
    const action = trigger === 'regenerate-message' ? 'regenerate' : messageId === undefined ? 'send' : 'edit'
    const id = action === 'send' ? message.id : resendId(message.id, generateId())
    const failed = action === 'regenerate' ? this.failedRequest(chatId, message.id) : undefined
    const common = typeof this.options.body === 'function' ? (this.options.body as () => object)() : this.options.body
    const body = (common ?? own) ? { ...common, ...own } : failed?.body
    const request = { ...(failed ?? { action, id, parts: message.parts, metadata: message.metadata }), body }
    return { id: request.id, ...(await this.#sender(chatId).send(request, headers)) }
  }

  /** The reply to a send, from its start. */
  follow(chat: string, send: string, { headers, abortSignal }: RequestOptions = {}): Stream {
    const cancelled = new AbortController()
    const signal = AbortSignal.any([cancelled.signal, ...(abortSignal ? [abortSignal] : [])])
    const frames = this.#remote.frames(chat, send, { headers, abortSignal: signal })
    const chunks = new Chunks(replyIdOf(send))
    return new ReadableStream({
      async pull(stream) {
        for (let next = await frames.next(); !next.done; next = await frames.next()) {
          const some = [...chunks.of(next.value)]
          for (const chunk of some) stream.enqueue(chunk)
          if (some.length) return
        }
        stream.close()
      },
      cancel: () => cancelled.abort(),
    })
  }

  #sender(chat: string): ChatSender {
    if (!this.#senders.has(chat)) this.#senders.set(chat, new ChatSender(this.#remote, chat))
    return this.#senders.get(chat)!
  }
}
