import {
  type Agent,
  type Batch,
  type ChatEntry,
  type ChatEvent,
  type Content,
  type Continuation,
  hasCode,
  InkfirstError,
  isBusy,
  statusOf,
} from '@inkfirst/core'
import {
  isParked,
  outliner,
  publicError,
  RetryNotice,
  sessionHistory,
  type SessionJournal,
  waitAtMost,
  type Waiting,
} from '@inkfirst/core/internal'
import { commandsFor } from '../decide/command-of.ts'
import { continueTurn, GO_ON, handOver } from '../decide/continue.ts'
import type { Decision } from '../decide/draft.ts'
import { pauseQueue } from '../decide/queue.ts'
import { endHandedOver, recover } from '../decide/recover.ts'
import { canRun, type CommandOf, nextWaiting, run } from '../decide/send.ts'
import { endBackground, settle, type TurnEnd } from '../decide/settle.ts'
import { stop } from '../decide/stop.ts'
import { MIRROR_WAIT_MS } from '../notifying-store.ts'
import { answeredCalls, isSafeToContinue } from '../read/cut-turn.ts'
import { wholeContent } from '../read/waiting.ts'
import type { Abilities } from './abilities.ts'
import { Hints } from './hints.ts'
import type { Journal } from './journal.ts'
import type { Plan } from './recovery-plan.ts'
import type { Reporter } from './reporter.ts'
import { CLOSED, Run } from './run.ts'

export interface ChatOptions {
  abilities: Abilities
  clearCommand: boolean
}

/** An open chat: runs decisions on its journal, and tells the agent of what has been released. */
export class Chat {
  readonly hints = new Hints(
    () => !this.journal.failure && !this.#closing && statusOf(this.journal.state) === 'working',
    (hint) => this.reporter.hint(hint),
  )
  #run?: Run
  #outline?: ReturnType<typeof outliner>
  /** The `seq` of a message or a `continue` line that is journalled but not yet with the agent. */
  #pendingSend?: number
  /** What it holds is for another host to take up. */
  #isLeftToOthers = false
  /** A turn that this host only took over. It is handed on at a close, so that a short-lived host can't end it. */
  #adoptedTurn?: number | null
  #closing?: Promise<void>
  /** The next waiting message's content is being read from the journal. */
  #isReadingNext = false

  constructor(
    readonly journal: Journal,
    private readonly options: ChatOptions,
    private readonly reporter: Reporter,
    /** More than deltas was released, or the journal has failed. */
    private readonly onActivity: () => void,
  ) {
    journal.listen({
      released: (batch) => this.#released(batch),
      failed: () => {
        // Another host may soon have the chat, so there is no time for an orderly end.
        this.#run?.end(hasCode(journal.failure, 'lease_lost') ? 'discard' : 'stop')
        reporter.failed()
        onActivity()
      },
    })
  }

  get agent(): Agent {
    const { abilities } = this.options
    const { settings } = this.journal.state
    const agent = abilities.agentOf(settings)
    if (!agent) throw abilities.lack(settings)
    return agent
  }

  get commandOf(): CommandOf {
    const { abilities, clearCommand } = this.options
    return commandsFor(abilities.agentOf(this.journal.state.settings), clearCommand)
  }

  /** Whether nothing runs, or is about to. */
  get isQuiet(): boolean {
    const { state, failure } = this.journal
    return failure !== undefined || !(isBusy(state) || nextWaiting(state))
  }

  /** Whether the last session is still being ended. */
  get isChangingRun(): boolean {
    return this.#run !== undefined && this.#run.phase !== 'live'
  }

  get hasSession(): boolean {
    return this.#run !== undefined
  }

  /** Whether this host has work under way in the chat, which closing it would cut. */
  get isRunning(): boolean {
    const { state, failure } = this.journal
    if (failure || this.#isLeftToOthers || isParked(state)) return false
    return isBusy(state) || (this.mayStartTurn && nextWaiting(state) !== undefined)
  }

  get mayStartTurn(): boolean {
    return !this.#isLeftToOthers && !this.options.abilities.isDraining
  }

  /** Whether the host should close it now, so that another can have it. */
  get mustBeGivenUp(): boolean {
    return !this.mayStartTurn && !this.isRunning
  }

  /** Whether another session could still take up the turn, as far as the released lines say. */
  get mayGoOnLater(): boolean {
    const { state } = this.journal.view
    const continuesAlways = this.options.abilities.agentOf(state.settings)?.continues === 'always'
    return !state.stopping && (isParked(state) || Boolean(state.handedOver) || (state.turnOpen && continuesAlways))
  }

  /** Deals with what the chat's last owner left. */
  takeUp(plan: Plan): void {
    this.#isLeftToOthers = plan === 'leave'
    const decision = {
      none: undefined,
      leave: undefined,
      close: recover,
      continue: continueTurn,
      runQueue: endHandedOver,
    }[plan]
    if (decision) this.journal.tryDecide(this.#noting(decision))
    this.#advance()
    if (plan === 'continue' || plan === 'runQueue') this.#adoptedTurn = this.journal.state.turn
  }

  write(decision: Decision): void {
    this.journal.decide(this.#noting(decision))
  }

  stop(turn?: number): void {
    const { state } = this.journal
    if (turn !== undefined && turn !== state.turn) return
    const withdrawn = this.#pendingSend === state.turn ? this.#pendingSend : undefined
    this.#pendingSend = undefined
    this.journal.tryDecide((draft) => {
      stop(draft, withdrawn)
      if (!this.#run && isBusy(draft.state)) settle(draft, { outcome: 'stopped' })
    })
    this.#run?.end()
  }

  /** Ends the session of a chat that is not busy. */
  async endIdleSession(): Promise<void> {
    if (isBusy(this.journal.state)) return
    this.#run?.end()
    await this.#run?.over
  }

  /** Stops the agent, lands its last events, settles the turn or hands it over, syncs and unlocks. */
  close(): Promise<void> {
    return (this.#closing ??= (async () => {
      if (this.#isLeftToOthers || isParked(this.journal.state)) {
        this.#run?.end('discard')
        await this.#run?.over
      } else await this.#endTurn()
      this.hints.stop()
      await this.journal.close()
    })())
  }

  async #endTurn(): Promise<void> {
    const { journal } = this
    const { abilities } = this.options
    const isHandover = abilities.isDraining || (journal.state.turnOpen && this.#adoptedTurn === journal.state.turn)
    const mayGoOn = isHandover && abilities.agentOf(journal.state.settings)?.continues !== undefined
    const rejected = this.#pendingSend !== undefined
    this.#pendingSend = undefined
    this.#run?.end(mayGoOn ? 'handover' : 'stop')
    const end = (await this.#run?.over) ?? CLOSED
    const wasCut = mayGoOn && end.outcome === 'interrupted'
    const goesOn =
      wasCut &&
      (await journal
        .latest()
        .then(isSafeToContinue)
        .catch(() => false))
    if (isBusy(journal.state) && !goesOn)
      journal.tryDecide((draft) => settle(draft, { ...end, rejected: rejected || end.rejected }))
    if (goesOn || (isHandover && nextWaiting(journal.state))) journal.tryDecide(handOver)
  }

  /** Notes at once what a write means for the agent, though it hears of it only after the release. */
  #noting(decision: Decision): Decision {
    return (draft) => {
      const { turn, seq } = draft.state
      decision(draft)
      const continued = draft.events.findIndex(({ type }) => type === 'continue')
      if (continued >= 0) this.#pendingSend = seq + 1 + continued
      else if (draft.state.turn !== turn) this.#pendingSend = draft.state.turn ?? undefined
      if (this.#run?.phase === 'live' && draft.events.some(outdatesSession)) this.#run.phase = 'stale'
    }
  }

  #released(batch: Batch<ChatEntry>): void {
    this.hints.heard()
    this.reporter.released(batch)
    if (batch.entries.every((entry) => entry.type === 'delta')) return
    this.onActivity()
    const mirrored = this.reporter.tellFeed()
    for (const entry of batch.entries) {
      // A message's row anchors its turn.
      if (mirrored && entry.seq === this.#pendingSend)
        void waitAtMost(MIRROR_WAIT_MS, mirrored).then(() => this.#tellAgent(entry))
      else this.#tellAgent(entry)
      this.#outline?.(entry)
    }
    this.#advance()
  }

  #tellAgent(entry: ChatEntry): void {
    if (this.journal.failure || this.#closing) return
    if (entry.type === 'user' && entry.seq === this.#pendingSend) {
      this.#pendingSend = undefined
      this.#runAfter(entry.parentUuid).tell((session) => session.send(entry.send!, entry.message.content as Content))
    } else if (entry.type === 'continue' && entry.seq === this.#pendingSend) {
      void this.#continue(entry.seq, entry.tries)
    } else if (entry.type === 'answer' && entry.answer) {
      const { key, answer } = entry
      this.#run?.tell((session) => session.answer(key, answer))
    } else if (entry.type === 'settings' && entry.goal !== undefined) {
      const { settings, last } = this.journal.state
      if (entry.goal !== (settings.goal ?? null)) return // A Stop or a newer goal came meanwhile.
      const run = entry.goal ? this.#runAfter(last) : this.#run
      run?.tell((session) => session.setGoal?.(settings.goal ?? null))
    }
  }

  /** A `continue` line with no tries follows the answers that its turn waited for. */
  async #continue(seq: number, tries: number): Promise<void> {
    const isDue = (): boolean => this.#pendingSend === seq && !this.journal.failure
    try {
      const continuation: Continuation =
        tries > 0 ? { content: GO_ON, calls: [], answers: {} } : await answeredCalls(this.journal.view)
      if (!isDue()) return
      this.#pendingSend = undefined
      this.#startRun().tell((session) => {
        if (!session.continue) throw new InkfirstError('unsupported', `${this.agent.label} can't continue a turn`)
        session.continue(continuation)
        const { goal } = this.journal.state.settings
        if (goal) session.setGoal?.(goal)
      })
    } catch (error) {
      if (!isDue()) return
      this.#pendingSend = undefined
      this.journal.tryDecide((draft) => settle(draft, { outcome: 'error', text: publicError(error).message }))
    }
  }

  /** Runs the next waiting message, if it can run now. `read` is one whose stored content was just read. */
  #advance(read?: Waiting): void {
    if (this.journal.failure || this.#closing) return
    if (this.#run?.phase === 'stale') this.#run.end()
    if (this.isChangingRun || !this.mayStartTurn || !nextWaiting(this.journal.state)) return
    const runNext: Decision = (draft) => {
      const next = nextWaiting(draft.state)
      if (!next || !canRun(draft.state, this.commandOf(next.content))) return
      // It may have been edited or moved during the read.
      const whole = !next.stored ? next : next.stored.seq === read?.stored?.seq ? read : undefined
      if (whole) run(draft, whole, this.commandOf(whole.content))
      else void this.#readNext(next)
    }
    this.journal.tryDecide(this.#noting(runNext))
  }

  async #readNext(next: Waiting): Promise<void> {
    if (this.#isReadingNext) return
    this.#isReadingNext = true
    const content = await wholeContent(await this.journal.latest(), next).catch(() => undefined)
    this.#isReadingNext = false
    if (content) return this.#advance({ ...next, content })
    if (this.#closing) return
    this.journal.tryDecide((draft) => {
      pauseQueue(draft)
      draft.add({
        type: 'notice',
        reason: 'damage',
        text: 'The next waiting message could not be read from the journal.',
      })
    })
  }

  /** The live session, or a new one that goes on from the message `last`. */
  #runAfter(last: string | null): Run {
    const { settings, session } = this.journal.state
    const isHeld = session?.last === last && session.agent === settings.agent
    return this.#run ?? this.#startRun(isHeld ? session.resume : undefined)
  }

  #startRun(resume?: string): Run {
    const { journal } = this
    const { settings } = journal.state
    const whileLive: SessionJournal = {
      view: () => journal.latest(),
      write: (events) => run.tell(() => journal.tryDecide((draft) => events.forEach((event) => draft.add(event)))),
    }
    this.#outline = outliner(whileLive)
    const retryNotice = new RetryNotice()
    const run: Run = new Run({
      journal,
      cwd: settings.cwd ?? process.cwd(),
      options: settings.options ?? {},
      resume,
      history: sessionHistory(whileLive, retryNotice),
      retryNotice,
      onHint: (hint) => this.hints.fromAgent(hint),
      isSendPending: () => this.#pendingSend !== undefined,
    })
    this.#run = run
    void run.over.then((end) => this.#runOver(end))
    run.start(() => this.agent)
    return run
  }

  #runOver(end: TurnEnd): void {
    if (this.#closing) return
    this.#run = undefined
    // A send that this session never got is for the next one.
    const isNewTurn = this.#pendingSend !== undefined
    if (isBusy(this.journal.state))
      this.journal.tryDecide((draft) => (isNewTurn ? endBackground(draft) : settle(draft, end)))
    this.#advance()
  }
}

function outdatesSession(event: ChatEvent): boolean {
  if (event.type === 'settings') return Boolean(event.agent ?? event.options ?? event.cwd)
  return event.type === 'rewind' || event.type === 'clear'
}
