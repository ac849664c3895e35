import { Progress, waitAtMost } from '@inkfirst/adapter-kit'
import type { StreamPart } from './stream-part.ts'
import type { ToolEnd, ToolStart } from './watcher.ts'

/** How long to wait for an SDK call or a stream that shows no sign of going on. */
const QUIET_MS = 3000

/** What the SDK says of one attempt's tools, beside its stream. An app's stream can fail and lose a result. */
export class ToolRuns {
  /** The approved calls whose result the stream has yet to give. */
  readonly awaited: Set<string>
  readonly #running = new Set<string>()
  readonly #results = new Map<string, ToolEnd>()
  readonly #progress = new Progress()
  #hasFailed = false
  #isPastApproved = false

  constructor(
    approved: string[],
    private readonly signal: AbortSignal,
  ) {
    this.awaited = new Set(approved)
    signal.addEventListener('abort', () => this.#progress.notify(), { once: true })
  }

  noteStart({ toolCall }: ToolStart): void {
    if (this.awaited.has(toolCall.toolCallId)) this.#running.add(toolCall.toolCallId)
  }

  noteEnd(result: ToolEnd): void {
    this.#running.delete(result.toolCallId)
    this.#results.set(result.toolCallId, result)
    this.#progress.notify()
  }

  noteRead(part: StreamPart): void {
    const isResult =
      part.type === 'tool-error' ||
      part.type === 'tool-output-denied' ||
      (part.type === 'tool-result' && !part.preliminary)
    if (!isResult) return
    this.awaited.delete(part.toolCallId)
    this.#results.delete(part.toolCallId)
    this.#progress.notify()
  }

  /** Call it at the request that follows the approved calls. Says whether the stream failed before it gave their results. */
  async areLost(): Promise<boolean> {
    this.#isPastApproved = true
    this.#progress.notify()
    await this.#until(() => this.#hasFailed || this.awaited.size === 0)
    return this.#hasFailed
  }

  /** Call it when the stream has failed. Waits for the approved calls, and says whether the SDK got through them all. */
  finishApproved(): Promise<boolean> {
    this.#hasFailed = true
    this.#progress.notify()
    return this.#until(() => this.#isPastApproved || [...this.awaited].every((key) => this.#results.has(key)))
  }

  /** The results that the stream has not given. */
  get unread(): ToolEnd[] {
    return [...this.#results.values()]
  }

  async #until(isMet: () => boolean): Promise<boolean> {
    while (!isMet() && !this.signal.aborted) {
      let hasMoved = false
      const moved = this.#progress.next().then(() => (hasMoved = true))
      await waitAtMost(QUIET_MS, moved)
      if (!hasMoved && this.#running.size === 0) break
    }
    return isMet()
  }
}
