import { hasCode } from '@inkfirst/core'
import { messageIdOf, type Send } from '../protocol.ts'
import { ChatError } from './errors.ts'
import type { Remote, RequestOptions } from './remote.ts'

export type SendBody = Omit<Send, 'parts'> & { parts: object[] }

/** These refusals say that nothing was written, and the chat goes on without the request. */
const REFUSALS = ['invalid_input', 'too_large', 'line_too_long', 'conflict', 'busy'] as const

/** Keeps one chat's sends and Stops in order. */
export class Lane {
  /** By message id, until a send gets through. Each may have arrived, so only the same request is safe to try. */
  readonly failed = new Map<string, SendBody>()
  #last: Promise<unknown> = Promise.resolve()
  #sending = 0
  #tries = new AbortController()

  constructor(
    private readonly remote: Remote,
    private readonly chat: string,
  ) {}

  async send(body: SendBody, headers: RequestOptions['headers']): Promise<{ waiting: boolean }> {
    const { signal } = this.#tries
    const post = (): Promise<{ waiting: boolean }> => this.remote.post(this.chat, body, headers)
    const sent = this.#last.then(() => this.remote.retrying(post, signal))
    this.#last = Promise.allSettled([sent])
    this.#sending++
    try {
      const answer = await sent
      this.failed.clear()
      return answer
    } catch (error) {
      if (hasCode(error, ...REFUSALS)) this.failed.delete(messageIdOf(body.id))
      else this.failed.set(messageIdOf(body.id), body)
      throw error
    } finally {
      this.#sending--
    }
  }

  /** Posts Stop at once, and tries no message again. Later sends wait until it has been answered. */
  stop(): Promise<void> {
    this.#tries.abort(new ChatError({ code: 'stopped', message: 'The message was stopped on its way' }))
    this.#tries = new AbortController()
    const first = this.#postStop()
    // It may overtake the message on its way, so it is repeated after that one's answer.
    const last = this.#sending > 0 ? this.#last.then(() => this.#postStop()) : first
    this.#last = Promise.allSettled([this.#last, first, last])
    return last
  }

  async #postStop(): Promise<void> {
    await this.remote.post(this.chat, { action: 'stop' }).catch((error: unknown) => {
      if (!hasCode(error, 'not_found')) throw error
    })
  }
}
