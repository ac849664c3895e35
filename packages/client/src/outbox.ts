import {
  type ChatState,
  type Content,
  type ErrorInfo,
  errorInfo,
  type Fields,
  textContent,
  textOf,
} from '@inkfirst/core'
import { pause } from '@inkfirst/core/internal'
import { retryDelay } from './backoff.ts'
import type { Client } from './client.ts'
import { isPassing } from './errors.ts'
import { Stop } from './stop.ts'

export interface Message {
  text?: string
  content?: Content
  metadata?: Fields
  /** Give the id of an earlier try, and the message still runs only once. */
  id?: string
}

/** A message that the journal is not known to have. Never show it as sent. */
export interface Outgoing {
  id: string
  text: string
  content: Content
  metadata?: Fields
  /** A `refused` or `stopped` one waits to be sent again or discarded. */
  status: 'sending' | 'refused' | 'stopped'
  error?: ErrorInfo
}

interface Delivery {
  id: string
  tries: AbortController
}

/** Sends a chat's messages in order, each under one id until the server answers. */
export class Outbox {
  messages: Outgoing[] = []
  #line: Promise<unknown> = Promise.resolve()
  /** These outlast `messages`: one that was discarded may still be on its way. */
  readonly #deliveries = new Set<Delivery>()

  constructor(
    private readonly client: Client,
    private readonly chat: string,
    private readonly onChange: () => void,
  ) {}

  /** Resolves with whether the journal has the message. */
  send({ id = newId(), text = '', content = textContent(text), metadata }: Message): Promise<boolean> {
    const message: Outgoing = { id, text: textOf(content), content, metadata, status: 'sending' }
    const delivery = { id, tries: new AbortController() }
    this.#deliveries.add(delivery)
    const sending = this.#line
      .then(() => this.#deliver(message, delivery))
      .finally(() => this.#deliveries.delete(delivery))
    this.#line = sending
    this.#set([...this.messages.filter((other) => other.id !== id), message])
    return sending
  }

  /** Posts Stop at once, and tries no message again. Later sends wait until it has been answered. */
  stop(seen: ChatState | undefined): Promise<void> {
    const unseen = [...this.messages, ...this.#deliveries].map(({ id }) => id)
    const stop = new Stop(this.client, this.chat, seen, unseen)
    for (const { tries } of this.#deliveries) tries.abort()
    const first = stop.now()
    // It may overtake the message on its way, so it is repeated after that one's answer.
    const last = this.#deliveries.size > 0 ? this.#line.then(() => stop.again()) : first
    this.#line = Promise.allSettled([this.#line, first, last])
    return last
  }

  discard(id: string): void {
    for (const delivery of this.#deliveries) if (delivery.id === id) delivery.tries.abort()
    this.#set(this.messages.filter((message) => message.id !== id))
  }

  /** Drops the messages that the chat now shows. */
  settle({ sends, queue }: ChatState): void {
    const isShown = ({ id, error }: Outgoing): boolean =>
      error?.code !== 'conflict' && (queue.some((waiting) => waiting.id === id) || sends.some(([send]) => send === id))
    if (this.messages.some(isShown)) this.messages = this.messages.filter((message) => !isShown(message))
  }

  async #deliver({ id, content, metadata }: Outgoing, delivery: Delivery): Promise<boolean> {
    const stop = delivery.tries.signal
    const mark = (change: Partial<Outgoing>): void => {
      const isSentAgain = [...this.#deliveries].some((other) => other.id === id && other !== delivery)
      if (!isSentAgain) this.#set(this.messages.map((one) => (one.id === id ? { ...one, ...change } : one)))
    }
    for (let failures = 0; !stop.aborted; failures++) {
      try {
        await this.client.send(this.chat, { id, content, metadata })
        this.onChange()
        return true
      } catch (error) {
        mark({ error: errorInfo(error), status: isPassing(error) ? 'sending' : 'refused' })
        if (!isPassing(error)) return false
        await pause(retryDelay(failures), stop)
      }
    }
    mark({ status: 'stopped' })
    return false
  }

  #set(messages: Outgoing[]): void {
    this.messages = messages
    this.onChange()
  }
}

/** `randomUUID` is missing on pages that are served without TLS. */
function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-')
}
