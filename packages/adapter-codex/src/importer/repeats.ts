import type QuickLRU from 'quick-lru'
import { Header, type Line } from './line.ts'

/** Recognises the lines that a fork or a subagent copied from the thread that it came from. */
export class Repeats {
  #turn?: string
  #isRepeat = false
  #firstOwn?: number

  /** `turns` are the ids seen so far, in this file and in those of its parents. */
  constructor(
    private readonly turns: QuickLRU<string, true>,
    private readonly isSubagent: boolean,
  ) {}

  /** Call it for each line, in order. */
  has({ type, payload, ordinal = Infinity }: Line): boolean {
    if (type === 'session_meta') {
      this.#firstOwn ??= (this.isSubagent && Header.parse(payload).subagent_history_start_ordinal) || 0
      this.#turn = undefined
    }
    const event = type === 'event_msg' ? payload.type : undefined
    if (event === 'task_started' || event === 'turn_started') this.#begin(payload.turn_id)
    const isRepeat = this.#isRepeat || ordinal < (this.#firstOwn ?? 0)
    if (event === 'task_complete' || event === 'turn_complete' || event === 'turn_aborted') this.#begin(undefined)
    return isRepeat
  }

  #begin(id: unknown): void {
    // Early versions count turns from 0 at each start of the program.
    const turn = typeof id === 'string' && /\D/.test(id) ? id : undefined
    if (turn !== undefined && turn === this.#turn) return
    this.#turn = turn
    this.#isRepeat = turn !== undefined && this.turns.get(turn) === true
    if (turn !== undefined) this.turns.set(turn, true)
  }
}
