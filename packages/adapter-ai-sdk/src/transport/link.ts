import { type Answer, isOutage } from '@inkfirst/core'
import type { ChatInit, ChatTransport } from 'ai'
import { type ChatMessage, replyIdOf } from '../protocol.ts'
import { unless } from '../unless.ts'
import type { AnswerOptions, ToolOutput } from './answers.ts'
import { type BaseChat, Driver, type Ticket } from './driver.ts'
import { ChatError } from './errors.ts'
import type { RequestOptions, TransportOptions } from './remote.ts'
import { Replies } from './replies.ts'
import type { Reply, Stream } from './reply.ts'
import { ShownMessages } from './shown-messages.ts'
import type { ToolCall } from './tool-calls.ts'
import { InkfirstTransport, type SendOptions } from './transport.ts'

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
      replyTo: (send) => this.#replyTo(send),
      onEnd: () => this.#catchUp(),
    })
  }

  async sendMessages(options: SendOptions): Promise<Stream> {
    const ticket = options.metadata as Ticket
    if (ticket.answer) return ticket.answer()
    this.#listen()
    this.#background.abort()
    const sent = this.#send(options, ticket).finally(() => this.#sends.delete(sent))
    this.#sends.add(sent)
    await sent.finally(() => this.#isStale && this.#catchUp())
    // Its reply is streamed by a request of the driver's. If this one ended, it would set the status under that.
    return new Promise(() => {})
  }

  async reconnectToStream({ metadata }: { metadata?: unknown }): Promise<Stream> {
    return (metadata as Ticket).answer!()
  }

  async resume({ headers }: RequestOptions = {}): Promise<void> {
    await this.#reconnect(headers)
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

  answer(prompt: string, answer: Answer): Promise<void> {
    return this.#untilMoved(this.transport.answer(this.chat.id, prompt, answer))
  }

  approve(prompt: string, answer: Answer, options?: AnswerOptions): Promise<void> {
    const { signal: abortSignal } = this.#listening
    return this.#reporting(
      this.#untilMoved(this.transport.answers.approve(this.chat.id, prompt, answer, { ...options, abortSignal })),
    )
  }

  addToolOutput(output: ToolOutput, options?: AnswerOptions): Promise<void> {
    const { signal: abortSignal } = this.#listening
    const result = { ...output, item: this.#calls.get(output.toolCallId) }
    const given = this.transport.addToolOutput(this.chat.id, result, { ...options, abortSignal })
    return this.#reporting(given.then(() => this.#followAgain()))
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

  /** Resolves once the chat shows that the turn goes on from this answer. */
  async #untilMoved(answered: Promise<void>): Promise<void> {
    const moved = this.#replies.moved()
    await answered
    await Promise.all([moved, this.#followAgain()])
  }

  /** The SDK's own methods for these never reject, so apps don't wait for them. */
  async #reporting(work: PromiseLike<unknown>): Promise<void> {
    try {
      await work
    } catch (error) {
      if (!this.#listening.signal.aborted) this.options.onError?.(error as Error)
    }
  }

  async #send(given: SendOptions, ticket: Ticket): Promise<void> {
    const message = given.messages.at(-1)
    // Many apps edit by changing `messages` and then regenerating.
    const isEdit = given.trigger === 'regenerate-message' && message && this.#shown.isEdited(message)
    const options = isEdit ? ({ ...given, trigger: 'submit-message', messageId: message.id } as const) : given
    const forgetUnsent = this.#shown.forgettingUnsent()
    try {
      const { id, waiting } = await this.transport.send(options)
      forgetUnsent()
      this.#isStale ||= waiting
      ticket.resolve?.(this.#replies.add(this.#replyTo(id, true)))
    } catch (error) {
      this.#isStale = true
      this.#shown.markUnsent(message)
      throw error
    }
  }

  #replyTo(send: string, isOwn = false): Reply {
    const onCall = ({ item, ...toolCall }: ToolCall): void => {
      this.#calls.set(toolCall.toolCallId, item)
      void this.#reporting(Promise.resolve().then(() => this.options.onToolCall?.({ toolCall } as never)))
    }
    return this.transport.reply(this.chat.id, send, { isOwn, abortSignal: this.#listening.signal, onCall })
  }

  /** A prompt can outlast an outage that its reply's stream did not. */
  async #followAgain(): Promise<void> {
    if (!this.#replies.current && !this.#listening.signal.aborted) await this.#reconnect()
  }

  async #reconnect(headers?: RequestOptions['headers']): Promise<void> {
    this.#listen()
    try {
      await this.#load(headers)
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
    // Such a reply is about to be streamed again.
    if (!event.isError && ((isOfReply && reply.isStale) || reply?.ahead !== undefined)) return
    const wasStopped = event.message.parts.some(
      (part) => part.type === 'data-notice' && part.data?.reason === 'stopped',
    )
    const finishReason = isOfReply && reply.isParked ? 'tool-calls' : event.finishReason
    this.options.onFinish?.({ ...event, isAbort: event.isAbort || wasStopped, finishReason })
  }

  #catchUp(): void {
    this.#load().catch(() => {})
  }

  /** Takes in what changed, and follows the reply that is under way. A later load takes this one's place. */
  #load(headers?: RequestOptions['headers']): Promise<void> {
    this.#background.abort()
    this.#isStale = true
    // The page would lack a message that is on its way, so its send loads afterwards.
    if (this.#listening.signal.aborted || this.#sends.size > 0) return (this.#loaded = Promise.resolve())
    const { signal } = (this.#background = new AbortController())
    const loaded = this.#loadNewest(signal, headers).catch((error: unknown) => {
      if (signal.aborted) return this.#loaded === loaded ? undefined : this.#loaded
      if (isOutage(error)) setTimeout(() => this.#watch(UNKNOWN_SEQ, signal), PAUSE_MS)
      throw error
    }) as Promise<void>
    return (this.#loaded = loaded)
  }

  async #loadNewest(abortSignal: AbortSignal, headers?: RequestOptions['headers']): Promise<void> {
    const { pages } = this.#shown
    const request = { limit: this.options.pageSize, since: pages.newest?.settled }
    const page = await this.transport.page(this.chat.id, request, { abortSignal, headers })
    abortSignal.throwIfAborted()
    this.#isStale = false
    // A chat that has not begun keeps the messages that it was made with, such as a welcome.
    const isUntouched = page.seq === 0 && !pages.newest?.seq
    pages.takeNewest(page)
    if (!isUntouched) this.#shown.showPages(this.#replies.current?.id)
    if (this.#replies.current) return
    // The outage is over, and has left nothing to try again.
    if (isOutage(this.chat.error) && page.running === undefined && !page.error && !this.#shown.hasUnsent)
      this.chat.clearError()
    if (page.running !== undefined && replyIdOf(page.running) !== this.#givenUp?.id)
      void this.#replies.add(this.#replyTo(page.running))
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
