import type { AgentEvent } from '@inkfirst/core'

const WHY_DROPPED = new Map([
  ['paused', 'it was paused'],
  ['blocked', 'it is blocked'],
  ['usageLimited', 'the usage limit is reached'],
  ['budgetLimited', 'its token budget is spent'],
])

/** Follows the thread's goal, for which Codex starts turn after turn. */
export class Goal {
  #isActive = false
  /** Until Codex confirms this objective, its updates are about the previous goal. */
  #awaited?: string

  get isSet(): boolean {
    return this.#isActive || this.#awaited !== undefined
  }

  /** Call it before setting a goal, or with null, before clearing it. */
  expect(objective: string | null): void {
    this.#awaited = objective?.trim()
    if (objective === null) this.#isActive = false
  }

  refused(objective: string, why: string): AgentEvent[] {
    const notice = { type: 'notice', reason: 'error', text: `The goal was not set. ${why}` } as const
    if (objective.trim() !== this.#awaited) return [notice]
    this.#awaited = undefined
    return [notice, { type: 'goal_end' }]
  }

  /** Takes Codex's update of the goal. No argument means that the goal was cleared. */
  updated(goal?: { objective: string; status: string }): AgentEvent[] {
    const isConfirmed = this.#awaited !== undefined && goal?.objective.trim() === this.#awaited
    const wasActive = this.#isActive || isConfirmed
    this.#isActive = goal?.status === 'active'
    if (isConfirmed) this.#awaited = undefined
    if (!wasActive || this.isSet) return []
    const why = WHY_DROPPED.get(goal?.status ?? '')
    const notices = why ? [{ type: 'notice' as const, text: `Codex dropped the goal, since ${why}.` }] : []
    return [...notices, { type: 'goal_end' }]
  }
}
