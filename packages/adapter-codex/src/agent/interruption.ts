import { waitAtMost } from '@inkfirst/adapter-kit'
import type { CodexTranslator } from '../translator/index.ts'
import { refusalIn } from '../translator/outcome.ts'
import { resumeToken } from '../translator/turns.ts'
import type { Connection } from './connection.ts'
import type { Outlet, TurnEnd } from './outlet.ts'

/** How long stopped commands have to give their output. */
const LAST_OUTPUT_MS = 500
/** How long commands have to finish before their thread is left. Codex itself waits this long for a command. */
const FINISH_MS = 10_000

/** Ends all that runs in a thread and in its subagents. */
export class Interruption {
  /** The end of the interrupted turn, which the session gives here and does not emit. */
  end?: TurnEnd
  readonly #hadSend: boolean

  constructor(
    private readonly threadId: string,
    private readonly connection: Connection,
    private readonly translator: CodexTranslator,
    private readonly outlet: Outlet,
  ) {
    this.#hadSend = translator.hasSend
  }

  /** For a Stop. It leaves the thread holding what the chat does, and gives the end with which it can be resumed. */
  async stop(): Promise<TurnEnd | undefined> {
    const { unfinished } = this.outlet
    await this.connection.program.noteChildren()
    await this.#interruptTurns()
    if (unfinished.hasCommands) await waitAtMost(LAST_OUTPUT_MS, this.#endCommands())
    return this.end && !this.outlet.isClosed ? this.#syncThread(this.end) : undefined
  }

  /** For a turn that is to go on in another thread. Commands outlive an interrupt, so they get some time to finish. */
  async pause(goalCleared?: Promise<unknown>): Promise<void> {
    const { outlet } = this
    const { unfinished } = outlet
    await Promise.all([this.#interruptTurns(), goalCleared])
    // The goal may have started another turn before it was cleared.
    await this.#interruptTurns()
    if (this.end && unfinished.hasCommands) {
      outlet.emit([{ type: 'hint', text: 'Waiting for the running commands' }])
      await waitAtMost(
        FINISH_MS,
        this.#until(() => !unfinished.hasCommands || outlet.isStopped),
      )
    }
    unfinished.isInterrupted = true
    if (unfinished.hasCommands) {
      await this.connection.program.noteChildren()
      await waitAtMost(LAST_OUTPUT_MS, this.#endCommands())
    }
    for (const event of unfinished.abandon(outlet.isStopped)) outlet.write(event)
  }

  /** Codex refuses to interrupt a turn that has not started yet, so each is interrupted as it appears. */
  async #interruptTurns(): Promise<void> {
    const { translator } = this
    const asked = new Set<string>()
    await this.#until(() => {
      for (const turn of translator.runningTurns.filter(({ turnId }) => !asked.has(turnId))) {
        asked.add(turn.turnId)
        this.connection.request('turn/interrupt', turn).catch(() => asked.delete(turn.turnId))
      }
      return translator.runningTurns.length === 0 && !(this.#hadSend && translator.hasSend)
    })
  }

  /** A command's first output comes only with its end. */
  async #endCommands(): Promise<void> {
    await this.connection.request('thread/backgroundTerminals/clean', { threadId: this.threadId })
    await this.#until(() => !this.outlet.unfinished.hasCommands)
  }

  async #until(isOver: () => boolean): Promise<void> {
    while (!this.outlet.isClosed && !isOver()) await this.outlet.progress.next()
  }

  async #syncThread(end: TurnEnd): Promise<TurnEnd> {
    const { threadId, outlet } = this
    const { events, forgotten: items, isWhole } = outlet.unfinished.close()
    for (const event of events) outlet.write(event)
    const giving = items.length
      ? this.connection.request('thread/inject_items', { threadId, items })
      : Promise.resolve()
    const isInSync = await giving.then(() => isWhole && !refusalIn(end)).catch(() => false)
    const turn = outlet.rollout?.lastTurn
    return { ...end, resume: isInSync && turn ? resumeToken(threadId, turn) : undefined }
  }
}
