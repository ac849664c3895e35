import { waitAtMost } from '@inkfirst/adapter-kit'
import type { CodexTranslator } from '../translator/index.ts'
import { refusalIn } from '../translator/outcome.ts'
import { resumeToken } from '../translator/turns.ts'
import type { Connection } from './connection.ts'
import type { Outlet, TurnEnd } from './outlet.ts'

/** How long stopped commands have to give their output. */
const LAST_OUTPUT_MS = 500

/** Ends all that runs, and leaves the thread holding what the chat does, so that the next session can resume it. */
export class Interruption {
  /** The end of the interrupted turn. It is emitted once the thread holds all that the chat does. */
  end?: TurnEnd

  constructor(
    private readonly threadId: string,
    private readonly connection: Connection,
    private readonly translator: CodexTranslator,
    private readonly outlet: Outlet,
  ) {}

  async run(): Promise<void> {
    const { unfinished } = this.outlet
    unfinished.isInterrupted = true
    await this.connection.program.noteChildren()
    await this.#interruptTurns()
    if (unfinished.hasCommands) await waitAtMost(LAST_OUTPUT_MS, this.#endCommands())
    if (this.end && !this.outlet.isClosed) await this.#syncThread(this.end)
  }

  /** Codex refuses to interrupt a turn that has not started yet, so each is interrupted as it appears. */
  async #interruptTurns(): Promise<void> {
    const { translator, outlet } = this
    const asked = new Set<string>()
    while (translator.isBusy && !outlet.isClosed) {
      for (const turn of translator.runningTurns.filter(({ turnId }) => !asked.has(turnId))) {
        asked.add(turn.turnId)
        this.connection.request('turn/interrupt', turn).catch(() => asked.delete(turn.turnId))
      }
      await outlet.progress.next()
    }
  }

  /** A command's first output comes only with its end. */
  async #endCommands(): Promise<void> {
    const { threadId, outlet } = this
    await this.connection.request('thread/backgroundTerminals/clean', { threadId })
    while (outlet.unfinished.hasCommands && !outlet.isClosed) await outlet.progress.next()
  }

  async #syncThread(end: TurnEnd): Promise<void> {
    const { threadId, outlet } = this
    const { events, forgotten: items, isWhole } = outlet.unfinished.close()
    for (const event of events) outlet.write(event)
    const giving = items.length
      ? this.connection.request('thread/inject_items', { threadId, items })
      : Promise.resolve()
    const isInSync = await giving.then(() => isWhole && !refusalIn(end)).catch(() => false)
    const turn = outlet.rollout?.lastTurn
    outlet.write({ ...end, resume: isInSync && turn ? resumeToken(threadId, turn) : undefined })
  }
}
