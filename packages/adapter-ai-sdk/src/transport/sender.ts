import { SendOrder, type StopState } from '@inkfirst/client/kit'
import { hasCode, isOutage } from '@inkfirst/core'
import { messageIdOf, type Send } from '../protocol.ts'
import { ChatError, unlessMissing } from './errors.ts'
import type { Remote, RequestOptions } from './remote.ts'

export type SendBody = Omit<Send, 'parts'> & { parts: object[] }

/** These refusals say that nothing was written, and the chat goes on without the request. */
const REFUSALS = ['invalid_input', 'too_large', 'line_too_long', 'conflict', 'busy'] as const

/** One chat's sends and Stops. */
export class ChatSender {
  /** Failed requests by message id, until a send gets through. Each may have arrived, so only the same one is safe to try. */
  readonly failed = new Map<string, SendBody>()
  /** The sends that this tab has made or loaded. A retried Stop ends only their turns. */
  readonly seen = new Set<string>()
  readonly #order: SendOrder

  constructor(
    private readonly remote: Remote,
    private readonly chat: string,
  ) {
    this.#order = new SendOrder({
      stop: (turn) => unlessMissing(remote.promptly<void>({ chat }, { action: 'stop', turn })),
      read: () => unlessMissing(remote.promptly<StopState>({ chat, state: '' })),
      isRetryable: isOutage,
    })
  }

  /** The send has its place in the order from this call on, though `complete` may take time to give all of it. */
  send(
    body: SendBody,
    complete: () => Promise<SendBody>,
    headers: RequestOptions['headers'],
  ): Promise<{ waiting: boolean }> {
    this.seen.add(body.id)
    const post = (): Promise<{ waiting: boolean }> => this.remote.promptly({ chat: this.chat }, body, headers)
    return this.#order.send(body.id, async (stopped) => {
      try {
        body = await complete()
        const answer = await this.remote.retrying(post, stopped)
        this.failed.clear()
        return answer
      } catch (error) {
        if (hasCode(error, ...REFUSALS)) this.failed.delete(messageIdOf(body.id))
        else this.failed.set(messageIdOf(body.id), body)
        if (error !== stopped.reason) throw error
        throw new ChatError({ code: 'stopped', message: 'The message was stopped on its way' })
      }
    })
  }

  stop(): Promise<void> {
    return this.#order.stop({ sends: [...this.seen] })
  }
}
