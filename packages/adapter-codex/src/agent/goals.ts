import { errorInfo } from '@inkfirst/core'
import type { Goal } from '../translator/goal.ts'
import type { ChatThread } from './chat-thread.ts'
import type { Choices } from './choices.ts'
import type { Outlet } from './outlet.ts'

/** Gives the chat's goal to its thread. */
export class Goals {
  #objective: string | null = null
  #lastChange?: Promise<unknown>

  constructor(
    private readonly goal: Goal,
    private readonly thread: ChatThread,
    private readonly choices: Choices,
    private readonly outlet: Outlet,
  ) {}

  set(objective: string | null): void {
    this.#objective = objective
    this.#tell(objective)
  }

  /** Takes the goal from a thread that is being left. `restore` gives it to the next. */
  suspend(): { wasSet: boolean; cleared?: Promise<unknown>; restore: () => void } {
    if (!this.goal.isSet) return { wasSet: false, restore() {} }
    this.#tell(null, {})
    return { wasSet: true, cleared: this.#lastChange, restore: () => this.#tell(this.#objective) }
  }

  /** With an `origin`, Codex tells the model that the user did it. */
  #tell(objective: string | null, by: { origin?: 'user' } = { origin: 'user' }): void {
    const { goal, thread } = this
    if (objective === null && !goal.isSet) return
    goal.expect(objective)
    const refuse = (why: string): void => this.outlet.emit(objective === null ? [] : goal.refused(objective, why))
    thread.input.give(() => {
      if (objective !== null && this.choices.current.collaboration)
        return refuse('Codex does not work on goals in plan mode.')
      const changing =
        objective === null
          ? thread.request('thread/goal/clear', by)
          : thread.request('thread/goal/set', { ...by, objective, status: 'active' })
      this.#lastChange = changing.catch((error: unknown) => refuse(errorInfo(error).message))
    })
  }
}
