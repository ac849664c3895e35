import { rejectedSend } from '@inkfirst/adapter-kit'
import { type Content, textOf } from '@inkfirst/core'
import { z } from 'zod'
import type { CodexTranslator } from '../translator/index.ts'
import type { ChatThread } from './chat-thread.ts'
import { userItem } from './history-items.ts'
import { isCompact, type Message, turnInput } from './input.ts'
import type { Outlet } from './outlet.ts'
import type { Steers } from './steers.ts'

const Started = z.object({ turn: z.object({ id: z.string() }) })

export interface Send {
  id: string
  content: Content
  /** The chat has been told that the model gets less than the message. */
  hasNotice?: boolean
}

/** Starts Codex's turns, each as soon as there is a thread. */
export class TurnStarter {
  constructor(
    private readonly thread: ChatThread,
    private readonly translator: CodexTranslator,
    private readonly steers: Steers,
    private readonly outlet: Outlet,
  ) {}

  begin(send: Send): void {
    const { id, content } = send
    const isCompaction = isCompact(textOf(content))
    this.steers.takeBack()
    this.translator.expect(id, isCompaction)
    this.#give(async () => {
      if (isCompaction) return this.thread.request('thread/compact/start')
      const { input, notice } = turnInput(content, this.thread.limits)
      if (notice && !send.hasNotice) this.outlet.emit([{ type: 'notice', text: notice }])
      send.hasNotice = true
      return this.#start(id, { clientUserMessageId: id, input })
    })
  }

  /** Goes on with the chat's turn, with no new message unless a steering one waits. The thread is first `told` this. */
  goOn(send: Send | undefined, told?: Content): void {
    const id = send?.id ?? 'retry'
    this.steers.takeBack()
    this.translator.expectRetry(id)
    this.#give(() =>
      // Codex takes a thread's requests in order.
      Promise.all([
        told && this.thread.request('thread/inject_items', { items: [userItem(told)] }),
        this.#start(id, this.steers.next() ?? { input: [] }),
      ]),
    )
  }

  /** Ends a turn that did not start. With no error, that is because of a Stop. */
  reject(error?: unknown): void {
    this.outlet.emit(this.translator.refused(rejectedSend(error)))
  }

  /** A turn goes before a goal that waits for the same thread, which would start one of its own. */
  #give(start: () => Promise<unknown>): void {
    this.thread.input.give(() => void start().catch((error: unknown) => this.reject(error)), { first: true })
  }

  async #start(send: string, message: Message): Promise<void> {
    const { thread } = this
    const reply = await thread.request('turn/start', { ...message, collaborationMode: thread.collaborationMode })
    const turn = Started.safeParse(reply).data?.turn
    if (turn) this.outlet.emit(this.translator.placed(send, turn.id))
  }
}
