import { retry } from '@inkfirst/client/kit'
import { type Answer, hasCode, isOutage } from '@inkfirst/core'
import type { Action, CallResult } from '../protocol.ts'
import { unless } from '../unless.ts'
import type { Remote, RequestOptions } from './remote.ts'

export type ToolOutput = Omit<CallResult, 'action' | 'body'>
export type AnswerOptions = RequestOptions & { body?: object }

/** An output may wait on the server for a slow tool beside it, and a message must not be held up for that long. */
const OVERTAKE_MS = 3000

/**
 * Posts approvals and browser tools' outputs. The first answer to a prompt wins, so they are safe to repeat. With a signal
 * they are tried until that aborts, since the turn would otherwise wait for ever.
 */
export class Answers {
  readonly #pending = new Set<Promise<unknown>>()

  constructor(private readonly remote: Remote) {}

  approve(chat: string, prompt: string, answer: Answer, options: AnswerOptions): Promise<void> {
    return this.#post(chat, { action: 'answer', prompt: Number(prompt), answer }, options).catch(unless('conflict'))
  }

  /** An output that the route refuses becomes the call's error. */
  addOutput(chat: string, { toolCallId, item, output, errorText }: ToolOutput, options: AnswerOptions): Promise<void> {
    const post = (result: Pick<ToolOutput, 'output' | 'errorText'>): Promise<void> =>
      this.#post(chat, { action: 'result', toolCallId, item, ...result }, options)
    return post(errorText === undefined ? { output } : { errorText }).catch((error: unknown) => {
      if (!hasCode(error, 'invalid_input', 'too_large', 'line_too_long')) throw error
      return post({ errorText: `The tool's output was refused. ${(error as Error).message}` })
    })
  }

  /** A message that overtook an answer would dismiss its prompt. */
  async arrived(): Promise<void> {
    if (this.#pending.size === 0) return
    await Promise.race([Promise.allSettled(this.#pending), new Promise((resolve) => setTimeout(resolve, OVERTAKE_MS))])
  }

  #post(chat: string, action: Action, { abortSignal: signal, headers, body }: AnswerOptions): Promise<void> {
    const post = async (): Promise<void> =>
      this.remote.promptly({ chat }, { ...action, body: await this.remote.bodyWith(body) }, headers)
    const posted = signal ? retry(post, { isRetryable: isOutage, signal }) : this.remote.retrying(post)
    this.#pending.add(posted)
    return posted.finally(() => this.#pending.delete(posted))
  }
}
