import {
  type ChatState,
  type Content,
  type ErrorInfo,
  errorInfo,
  type Fields,
  textContent,
  textOf,
} from '@inkfirst/core'
import { pause, retryDelay } from './backoff.ts'
import type { Client } from './client.ts'
import { ClientError } from './requests.ts'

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

/** Sends a chat's messages in order, each under one id until the server answers. */
export class Outbox {
  messages: Outgoing[] = []
  #line: Promise<unknown> = Promise.resolve()
  #stop = new AbortController()

  constructor(
    private readonly client: Client,
    private readonly chat: string,
    private readonly onChange: () => void,
  ) {}

  /** Resolves with whether the journal has the message. */
  send({ id = newId(), text = '', content = textContent(text), metadata }: Message): Promise<boolean> {
    const message: Outgoing = { id, text: textOf(content), content, metadata, status: 'sending' }
    this.#set([...this.messages.filter((other) => other.id !== id), message])
    const { signal } = this.#stop
    const sending = this.#line.then(() => this.#deliver(message, signal))
    this.#line = sending
    return sending
  }

  /** Tries no message again. Resolves once the one on its way has been answered, with whether there was any. */
  async stop(): Promise<boolean> {
    const hadAny = this.messages.some(({ status }) => status === 'sending')
    this.#stop.abort()
    this.#stop = new AbortController()
    await this.#line
    return hadAny
  }

  discard(id: string): void {
    this.#set(this.messages.filter((message) => message.id !== id))
  }

  /** Drops the messages that the chat now shows. */
  settle({ sends, queue }: ChatState): void {
    const isShown = ({ id, error }: Outgoing): boolean =>
      error?.code !== 'conflict' && (queue.some((waiting) => waiting.id === id) || sends.some(([send]) => send === id))
    if (this.messages.some(isShown)) this.messages = this.messages.filter((message) => !isShown(message))
  }

  async #deliver(message: Outgoing, stop: AbortSignal): Promise<boolean> {
    const { id, content, metadata } = message
    const mark = (change: Partial<Outgoing>): void =>
      this.#set(this.messages.map((one) => (one.id === id ? { ...one, ...change } : one)))
    for (let failures = 0; !stop.aborted; failures++) {
      try {
        await this.client.send(this.chat, { id, content, metadata })
        this.onChange()
        return true
      } catch (error) {
        const isPassing = error instanceof ClientError && error.isPassing
        mark({ error: errorInfo(error), status: isPassing ? 'sending' : 'refused' })
        if (!isPassing) return false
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
