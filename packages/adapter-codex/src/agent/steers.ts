import { maybe, maybeText } from '@inkfirst/adapter-kit'
import type { AgentEvent, Content } from '@inkfirst/core'
import { z } from 'zod'
import type { CodexTranslator } from '../translator/index.ts'
import type { ChatThread } from './chat-thread.ts'
import type { Incoming } from './connection.ts'
import { type Message, wholeInput } from './input.ts'

const Params = z
  .object({
    threadId: maybeText,
    willRetry: maybe(z.boolean()),
    item: maybe(z.object({ type: z.string(), clientId: maybeText })),
  })
  .catch({})

interface Steer {
  id: string
  content: Content
  isGiven?: boolean
}

/**
 * The steering messages of the chat's turn that the model has not got yet. Codex echoes each as it puts it in the thread,
 * just before its next request. It drops the rest at an interrupt, but at any other end it puts them in the thread unread.
 */
export class Steers {
  #waiting: Steer[] = []
  /** One was echoed, and the model has not replied since. */
  #isUnanswered = false
  #hasFailed = false

  constructor(
    private readonly thread: ChatThread,
    private readonly translator: CodexTranslator,
  ) {}

  /** Whether the thread may hold one that the chat does not. */
  get isInDoubt(): boolean {
    return this.#waiting.some(({ isGiven }) => isGiven)
  }

  add(id: string, content: Content): void {
    this.#waiting.push({ id, content })
    this.give()
  }

  /** Gives Codex the new ones, if it has a turn that can take them. */
  give(): void {
    const expectedTurnId = this.translator.steerableTurn
    if (expectedTurnId === undefined || this.thread.id === undefined) return
    for (let message = this.next(); message; message = this.next())
      // Codex refuses them when the turn is over or only compacts, and the host then sends them again.
      this.thread.request('turn/steer', { expectedTurnId, ...message }).catch(() => {})
  }

  /** Takes the next one for Codex. One that the model can't take whole waits for a turn, as do all after it. */
  next(): Message | undefined {
    const steer = this.#waiting.find(({ isGiven }) => !isGiven)
    const input = steer && wholeInput(steer.content, this.thread.limits)
    if (!input) return undefined
    steer.isGiven = true
    return { clientUserMessageId: steer.id, input }
  }

  /** Call it with every message, before it is translated. */
  receive({ method, params }: Incoming): AgentEvent[] {
    if (!/^(turn\/started|item\/started|error|thread\/tokenUsage\/updated)$/.test(method)) return []
    const { threadId, willRetry, item } = Params.parse(params)
    const main = this.translator.thread(undefined)
    if (!main || threadId !== main.id) return []
    if (method === 'turn/started' || method === 'error') this.#hasFailed = willRetry === false
    if (item?.type !== 'userMessage') this.#isUnanswered = false
    const heard = this.#waiting.find(({ id }) => id === item?.clientId)
    if (!heard || this.#hasFailed) return []
    this.#waiting = this.#waiting.filter((steer) => steer !== heard)
    this.#isUnanswered = true
    return [...main.retract(), { type: 'steered', send: heard.id }]
  }

  /** Whether one came in the instant of the turn's end, so that the model needs another turn to read it. */
  takeUnanswered(): boolean {
    const was = this.#isUnanswered
    this.#isUnanswered = false
    return was
  }

  /** The chat's turn goes on in another turn of Codex's, which must be given them again. */
  takeBack(): void {
    for (const steer of this.#waiting) steer.isGiven = false
  }

  endTurn(): void {
    this.#waiting = []
  }
}
