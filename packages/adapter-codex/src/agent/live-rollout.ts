import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { maybe, maybeText } from '@inkfirst/adapter-kit'
import type { AgentEvent } from '@inkfirst/core'
import { z } from 'zod'
import type { Incoming } from './connection.ts'
import { LiveItem, ModelView } from './model-view.ts'
import { RolloutTail } from './rollout-tail.ts'

/** How long, and how often, to look for a subagent's report once its turn is over. */
const REPORT_MS = 500
const REPORT_STEP_MS = 20

const Place = z
  .object({ threadId: maybeText, item: maybe(LiveItem), turn: maybe(z.object({ id: z.string() })) })
  .catch({})

/** Reads the rollout of the chat's own thread in step with its notifications. */
export class LiveRollout {
  readonly view: ModelView
  /** The last turn that ended. */
  lastTurn?: string
  readonly #thread: { id: string; tail?: RolloutTail }
  #isInTurn = false

  /** Make it once the thread has been given its history. */
  constructor({ id, path }: { id: string; path?: string }, provider: string, window: number | undefined) {
    this.view = new ModelView(provider, window, `reply_${randomUUID()}`)
    this.#thread = { id, tail: path ? new RolloutTail(path) : undefined }
  }

  /** The events that come before those of this message. */
  async before({ method, params }: Incoming): Promise<AgentEvent[]> {
    if (!/^((turn|item)\/(started|completed)|turn\/plan\/updated)$/.test(method)) return []
    const { threadId, item, turn } = Place.parse(params)
    if (threadId !== this.#thread.id) return method === 'turn/completed' && !this.#isInTurn ? this.#report() : []
    this.#isInTurn = method !== 'turn/completed'
    await this.#read()
    // The checklist's tool has no item, but like any other it may be called inside a script.
    if (method === 'turn/plan/updated') return this.view.before({ type: 'checklist', id: randomUUID() }, true)
    if (item) return this.view.before(item, method === 'item/completed')
    if (this.#isInTurn) return []
    this.lastTurn = turn?.id
    return this.view.endTurn(turn?.id)
  }

  /** A subagent that ends between turns reports to the thread, and Codex sends no notification for that. */
  async #report(): Promise<AgentEvent[]> {
    for (let waited = 0; waited < REPORT_MS; waited += REPORT_STEP_MS) {
      await this.#read()
      const events = this.view.betweenTurns()
      if (events.length > 0) return events
      await sleep(REPORT_STEP_MS)
    }
    return []
  }

  async #read(): Promise<void> {
    this.view.add((await this.#thread.tail?.read()) ?? [])
  }
}
