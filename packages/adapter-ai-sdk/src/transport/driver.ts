import type { AbstractChat, ChatRequestOptions } from 'ai'
import type { ChatMessage } from '../protocol.ts'
import type { Reply, Stream } from './reply.ts'

export type BaseChat = AbstractChat<ChatMessage>

/** It travels as a request's `metadata`, from a call of the chat to its transport. */
export interface Ticket {
  /** The request is the driver's own, and this is its answer. */
  answer?: () => Stream
  /** The request is a send. This is told when its reply has ended. */
  resolve?: (ended: Promise<void>) => void
}

/**
 * Sets a chat's status, error and streaming message with its public methods alone. Each change is a request that the
 * transport answers from its `Ticket`.
 */
export class Driver {
  readonly #sdk: Pick<BaseChat, 'sendMessage' | 'regenerate' | 'resumeStream'>

  /** Make it before the chat's methods are replaced. */
  constructor(private readonly chat: BaseChat) {
    const { sendMessage, regenerate, resumeStream } = chat
    this.#sdk = { sendMessage, regenerate, resumeStream }
  }

  sendMessage: BaseChat['sendMessage'] = (message, options) =>
    untilEnded((ticket) => this.#sdk.sendMessage(message, { ...options, ...ticket }))

  regenerate: BaseChat['regenerate'] = (options) =>
    untilEnded((ticket) => this.#sdk.regenerate({ ...options, ...ticket }))

  /** Streams a reply until it ends, parks, goes stale or finds another ahead of it. With `goesOn`, the chat already has all that earlier streams gave. */
  async show(reply: Reply, goesOn: boolean): Promise<void> {
    const metadata: Ticket = {
      answer: () => reply.stream(() => reply.isParked || reply.isStale || reply.ahead !== undefined),
    }
    // The SDK adds only to the last message. Otherwise it builds the message anew, which remounts its parts.
    if (goesOn && !reply.isStale && this.chat.lastMessage?.id === reply.id)
      return this.#sdk.sendMessage(undefined, { metadata })
    await reply.replay()
    return this.#sdk.resumeStream({ metadata })
  }

  fail(error: unknown): Promise<void> {
    const answer = (): never => {
      throw error
    }
    return this.#sdk.resumeStream({ metadata: { answer } satisfies Ticket })
  }
}

/** The SDK's own promise settles only if the send fails. */
function untilEnded(call: (ticket: ChatRequestOptions) => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => void call({ metadata: { resolve } satisfies Ticket }).then(resolve, reject))
}
