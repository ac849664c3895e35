import {
  type Agent,
  type Batch,
  type ChatEntry,
  type ChatEvent,
  type Content,
  InkfirstError,
  isBusy,
  statusOf,
} from '@inkfirst/core'
import {
  outliner,
  RetryNotice,
  sessionHistory,
  type SessionJournal,
  waitAtMost,
  type Waiting,
} from '@inkfirst/core/internal'
import { commandsFor } from '../decide/command-of.ts'
import type { Decision } from '../decide/draft.ts'
import { pauseQueue } from '../decide/queue.ts'
import { canRun, type CommandOf, nextWaiting, run } from '../decide/send.ts'
import { endBackground, settle, type TurnEnd } from '../decide/settle.ts'
import { stop } from '../decide/stop.ts'
import { MIRROR_WAIT_MS } from '../notifying-store.ts'
import { wholeContent } from '../read/waiting.ts'
import { Hints } from './hints.ts'
import type { Journal } from './journal.ts'
import type { Reporter } from './reporter.ts'
import { CLOSED, Run } from './run.ts'

export type Agents = ReadonlyMap<string, Agent>

export interface ChatOptions {
  agents: Agents
  clearCommand: boolean
}

export function agentNamed(agents: Agents, name: string | undefined): Agent {
  const agent = agents.get(name ?? '')
  if (agent) return agent
  const cause = name === undefined ? 'The chat names no agent' : `There is no agent "${name}"`
  throw new InkfirstError('unknown_agent', `${cause}. This host has: ${[...agents.keys()].join(', ')}`)
}

/** An open chat: runs decisions on its journal, and tells the agent of what has been released. */
export class Chat {
  readonly hints = new Hints(
    () => !this.journal.failure && !this.#closing && statusOf(this.journal.state) === 'working',
    (hint) => this.reporter.hint(hint),
  )
  #run?: Run
  #outline?: ReturnType<typeof outliner>
  /** The turn whose message is journalled but not yet with the agent. */
  #pendingSend?: number
  #closing?: Promise<void>
  /** The next waiting message's content is being read from the journal. */
  #isReadingNext = false

  constructor(
    readonly journal: Journal,
    private readonly options: ChatOptions,
    private readonly reporter: Reporter,
    /** More than deltas was released. */
    private readonly onActivity: () => void,
  ) {
    journal.listen({
      released: (batch) => this.#released(batch),
      failed: () => {
        this.#run?.end()
        reporter.failed()
      },
    })
  }

  get agent(): Agent {
    return agentNamed(this.options.agents, this.journal.state.settings.agent)
  }

  get commandOf(): CommandOf {
    const { agents, clearCommand } = this.options
    return commandsFor(agents.get(this.journal.state.settings.agent ?? ''), clearCommand)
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

  checkHasAgent(): void {
    agentNamed(this.options.agents, this.journal.state.settings.agent)
  }

  write(decision: Decision): void {
    this.journal.decide(this.#noting(decision))
  }

  stop(turn?: number): void {
    if (turn !== undefined && turn !== this.journal.state.turn) return
    const withdrawn = this.#pendingSend
    this.#pendingSend = undefined
    this.journal.tryDecide((draft) => {
      stop(draft, withdrawn)
      if (!this.#run && isBusy(draft.state)) settle(draft, { outcome: 'stopped' })
    })
    this.#run?.end()
  }

  /** Stops the agent, lands its last events, settles the turn, syncs and unlocks. */
  close(): Promise<void> {
    return (this.#closing ??= (async () => {
      const rejected = this.#pendingSend !== undefined
      this.#pendingSend = undefined
      this.#run?.end()
      const end = (await this.#run?.over) ?? CLOSED
      if (isBusy(this.journal.state))
        this.journal.tryDecide((draft) => settle(draft, { ...end, rejected: rejected || end.rejected }))
      this.hints.stop()
      await this.journal.close()
    })())
  }

  /** Notes at once what a write means for the agent, though it hears of it only after the release. */
  #noting(decision: Decision): Decision {
    return (draft) => {
      const { turn } = draft.state
      decision(draft)
      if (draft.state.turn !== turn) this.#pendingSend = draft.state.turn ?? undefined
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

  /** Runs the next waiting message, if it can run now. `read` is one whose stored content was just read. */
  #advance(read?: Waiting): void {
    if (this.journal.failure || this.#closing) return
    if (this.#run?.phase === 'stale') this.#run.end()
    if (this.isChangingRun || !nextWaiting(this.journal.state)) return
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
    if (this.#run) return this.#run
    const { journal } = this
    const { settings, session } = journal.state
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
      resume: session?.last === last && session.agent === settings.agent ? session.resume : undefined,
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
