import { type Answer, isOutage } from '@inkfirst/core'
import type { ChatInit, ChatTransport } from 'ai'
import { type ChatMessage, replyIdOf } from '../protocol.ts'
import { unless } from '../unless.ts'
import { type BaseChat, Driver, type Ticket } from './driver.ts'
import { ChatError } from './errors.ts'
import type { RequestOptions, TransportOptions } from './remote.ts'
import { Replies } from './replies.ts'
import type { Reply, Stream } from './reply.ts'
import { ShownMessages } from './shown-messages.ts'
import type { ToolCall } from './tool-calls.ts'
import { InkfirstTransport, type SendOptions, type ToolOutput } from './transport.ts'

export type Init = ChatInit<ChatMessage>

export interface LinkOptions extends TransportOptions, Omit<Init, 'transport'> {
  /** How many messages the chat opens with, and `loadOlder` adds. Default 50. `Infinity` loads them all. */
  pageSize?: number
}

/** No chat is at this `seq`, so a wait for a change ends as soon as the server can be reached. */
const UNKNOWN_SEQ = -1
const PAUSE_MS = 1000

/** Keeps a chat's messages and status in step with the journal. */
export class Link<C extends BaseChat> implements ChatTransport<ChatMessage> {
  /** Without this, the SDK adds a resumed stream to a message that has an unfinished call. */
  readonly resumeStreamIsReplay = true
  readonly chat: C
  readonly transport: InkfirstTransport
  readonly driver: Driver
  readonly #shown: ShownMessages
  readonly #replies: Replies
  readonly #sends = new Set<Promise<unknown>>()
  /** The item of each call that `onToolCall` was told of. */
  readonly #calls = new Map<string, number>()
  #listening = new AbortController()
  /** Ends the load that is under way, or the wait for a change. */
  #background = new AbortController()
  #loaded: Promise<void> = Promise.resolve()
  #isStale = true
  /** A reply whose stream failed. Following it again at once would only fail again. */
  #givenUp?: Reply

  constructor(
    private readonly options: LinkOptions,
    create: (init: Init) => C,
  ) {
    this.transport = new InkfirstTransport(options)
    // The turn goes on by itself once it has its answers, and `onToolCall` is called from here.
    const own = { transport: this, onToolCall: undefined, sendAutomaticallyWhen: undefined }
    this.chat = create({ ...options, ...own, onFinish: (event) => this.#finished(event) })
    this.driver = new Driver(this.chat)
    this.#shown = new ShownMessages(this.chat, this.transport)
    this.#replies = new Replies(this.driver, {
      untilSent: () => Promise.allSettled(this.#sends),
      onEnd: () => this.#catchUp(),
    })
  }

  async sendMessages(options: SendOptions): Promise<Stream> {
    const ticket = options.metadata as Ticket
    if (ticket.answer) return ticket.answer()
    this.#listen()
    this.#background.abort()
    this.#shown.forgetUnsent()
    const sent = this.#send(options, ticket).finally(() => this.#sends.delete(sent))
    this.#sends.add(sent)
    await sent.finally(() => this.#isStale && this.#catchUp())
    // Its reply is streamed by a request of the driver's. If this one ended, it would set the status under that.
    return new Promise(() => {})
  }

  async reconnectToStream({ metadata }: { metadata?: unknown }): Promise<Stream> {
    return (metadata as Ticket).answer!()
  }

  async resume(): Promise<void> {
    await this.#reconnect()
    await this.#replies.ended()
  }

  async loadOlder(): Promise<void> {
    const { pages } = this.#shown
    const { before } = pages
    if (before === undefined) return
    const page = await this.transport.page(this.chat.id, { before, limit: this.options.pageSize })
    if (before !== pages.before) return
    pages.takeOlder(page)
    this.#shown.showOlder(page.messages)
  }

  /** Resolves once the chat shows that the turn goes on. */
  async answer(prompt: string, answer: Answer): Promise<void> {
    const moved = this.#replies.moved()
    await this.transport.answer(this.chat.id, prompt, answer)
    await Promise.all([moved, this.#followAgain()])
  }

  /** Like the SDK's own, it never rejects, since `onToolCall` is not meant to wait for it. */
  async addToolOutput(output: ToolOutput): Promise<void> {
    try {
      await this.transport.addToolOutput(this.chat.id, { ...output, item: this.#calls.get(output.toolCallId) })
      await this.#followAgain()
    } catch (error) {
      this.options.onError?.(error as Error)
    }
  }

  async continue(): Promise<void> {
    // After a conflict the turn has been continued already, or the chat has gone on. The load shows which.
    await this.transport.continue(this.chat.id).catch(unless('conflict'))
    await this.resume()
  }

  disconnect(): void {
    this.#background.abort()
    this.#listening.abort()
  }

  #listen(): void {
    if (this.#listening.signal.aborted) this.#listening = new AbortController()
    this.#givenUp = undefined
  }

  async #send(options: SendOptions, ticket: Ticket): Promise<void> {
    try {
      const { id, waiting } = await this.transport.send(options)
      this.#isStale ||= waiting
      ticket.resolve?.(this.#follow(id, { headers: options.headers, isOwn: true }))
    } catch (error) {
      this.#isStale = true
      this.#shown.markUnsent(options.messages.at(-1))
      throw error
    }
  }

  #follow(send: string, options: Pick<RequestOptions, 'headers'> & { isOwn?: boolean } = {}): Promise<void> {
    const onCall = ({ item, ...toolCall }: ToolCall): void => {
      this.#calls.set(toolCall.toolCallId, item)
      Promise.resolve()
        .then(() => this.options.onToolCall?.({ toolCall } as never))
        .catch((error: unknown) => this.options.onError?.(error as Error))
    }
    const abortSignal = this.#listening.signal
    return this.#replies.add(this.transport.reply(this.chat.id, send, { ...options, abortSignal, onCall }))
  }

  /** A prompt can outlast an outage that its reply's stream did not. */
  async #followAgain(): Promise<void> {
    if (!this.#replies.current && !this.#listening.signal.aborted) await this.#reconnect()
  }

  async #reconnect(): Promise<void> {
    this.#listen()
    try {
      await this.#load()
      const { error } = this.#shown.pages.newest ?? {}
      if (error) throw new ChatError(error)
      if (!this.#isStale) this.chat.clearError()
    } catch (error) {
      if (!this.#replies.current) await this.driver.fail(error)
    }
  }

  #finished(event: Parameters<NonNullable<Init['onFinish']>>[0]): void {
    const reply = this.#replies.current
    const isOfReply = reply && (reply.failure !== undefined || reply.id === event.message.id)
    if (isOfReply && event.isError && !reply.isOver) this.#givenUp = reply
    // A stale reply is about to be streamed again.
    if (isOfReply && reply.isStale && !event.isError) return
    const wasStopped = event.message.parts.some((part) => part.type === 'data-notice' && part.data.reason === 'stopped')
    const finishReason = isOfReply && reply.isParked ? 'tool-calls' : event.finishReason
    this.options.onFinish?.({ ...event, isAbort: event.isAbort || wasStopped, finishReason })
  }

  #catchUp(): void {
    this.#load().catch(() => {})
  }

  /** Takes in what changed, and follows the reply that is under way. A later load takes this one's place. */
  #load(): Promise<void> {
    this.#background.abort()
    this.#isStale = true
    // The page would lack a message that is on its way, so its send loads afterwards.
    if (this.#listening.signal.aborted || this.#sends.size > 0) return (this.#loaded = Promise.resolve())
    const { signal } = (this.#background = new AbortController())
    const loaded = this.#loadNewest(signal).catch((error: unknown) => {
      if (signal.aborted) return this.#loaded === loaded ? undefined : this.#loaded
      if (isOutage(error)) setTimeout(() => this.#watch(UNKNOWN_SEQ, signal), PAUSE_MS)
      throw error
    }) as Promise<void>
    return (this.#loaded = loaded)
  }

  async #loadNewest(abortSignal: AbortSignal): Promise<void> {
    const { pages } = this.#shown
    const request = { limit: this.options.pageSize, since: pages.newest?.settled }
    const page = await this.transport.page(this.chat.id, request, { abortSignal })
    abortSignal.throwIfAborted()
    this.#isStale = false
    pages.takeNewest(page)
    this.#shown.showPages(this.#replies.current?.id)
    if (this.#replies.current) return
    if (page.running !== undefined && replyIdOf(page.running) !== this.#givenUp?.id) void this.#follow(page.running)
    else this.#watch(page.seq, abortSignal)
  }

  #watch(seq: number, signal: AbortSignal): void {
    const changed = (): void => {
      if (signal.aborted) return
      if (isOutage(this.#givenUp?.failure?.error)) this.#givenUp = undefined
      this.#catchUp()
    }
    // If the server refuses, the chat stays as it is until it is used again.
    this.transport.untilChange(this.chat.id, seq, signal).then(changed, () => {})
  }
}
