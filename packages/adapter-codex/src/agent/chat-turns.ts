import { nextRetry, refusalHint } from '@inkfirst/adapter-kit'
import { type AgentEvent, type Answer, type Content, type HistoryOptions, type Refusal, textOf } from '@inkfirst/core'
import { refusalIn } from '../translator/outcome.ts'
import type { ChatThread, ThreadParts } from './chat-thread.ts'
import type { Incoming } from './connection.ts'
import type { Goals } from './goals.ts'
import { isCompact } from './input.ts'
import { Interruption } from './interruption.ts'
import type { TurnEnd } from './outlet.ts'
import { ASK_FIRST } from './permission-mode.ts'
import { Plan } from './plan.ts'
import type { Prompts } from './prompts.ts'
import { Steers } from './steers.ts'
import { type Send, TurnStarter } from './turn-starter.ts'

const MODE_CHANGED = 'The chat changed its settings before this could run. Make the call again if it is still needed.'

interface Parts extends Pick<ThreadParts, 'connection' | 'translator' | 'outlet' | 'choices'> {
  thread: ChatThread
  prompts: Prompts
  goals: Goals
}

/** What is known of the chat's open turn. */
interface Turn {
  /** A goal's turn has none. */
  send?: Send
  retries: number
  /** The model's latest plan, until it is answered. A steering message is no answer, as it may be older than the plan. */
  plan?: Plan
  /** The end of Codex's turn, while the chat's waits for the plan's approval. */
  planned?: TurnEnd
}

/**
 * Runs each of the chat's turns as one or more of Codex's. A turn goes on in another after a refusal, a change of options,
 * the answer to a plan, or a steering message that came as it ended.
 */
export class ChatTurns {
  /** Rejects if a new thread could not be opened. */
  readonly failed: Promise<never>
  readonly starter: TurnStarter
  readonly #steers: Steers
  #fail!: (error: unknown) => void
  #turn: Turn = { retries: 0 }
  #interruption?: Interruption
  /** Settles once the thread that was last left for new options is quiet. */
  #leaving?: Promise<void>
  /** There is no thread, and none is on its way. */
  #needsThread = false

  constructor(private readonly parts: Parts) {
    this.#steers = new Steers(parts.thread, parts.translator)
    this.starter = new TurnStarter(parts.thread, parts.translator, this.#steers, parts.outlet)
    this.failed = new Promise((_, reject) => (this.#fail = reject))
  }

  send(id: string, content: Content): void {
    if (this.parts.thread.isOutdated) this.#leave()
    this.starter.begin((this.#turn.send = { id, content }))
    this.#openIfWanted()
  }

  setGoal(objective: string | null): void {
    if (objective !== null && this.parts.thread.isOutdated && !this.#isOpen) this.#leave()
    this.parts.goals.set(objective)
    this.#openIfWanted()
  }

  steer(id: string, content: Content): void {
    if (this.#isOpen && !this.parts.outlet.isStopped) this.#steers.add(id, content)
  }

  answer(key: string, answer: Answer): void {
    const { plan, planned } = this.#turn
    if (planned && key === plan?.key) this.#answerPlan(plan, planned, answer)
    else this.parts.outlet.emit(this.parts.prompts.answer(key, answer))
  }

  /** Call it with every message, before it is translated. */
  receive(message: Incoming): AgentEvent[] {
    this.#turn.plan = Plan.in(message, this.parts.thread.id) ?? this.#turn.plan
    return this.#steers.receive(message)
  }

  /** Call it after every message. */
  advance(): void {
    if (this.parts.outlet.isStopped) return
    this.followOptions()
    this.#steers.give()
  }

  /** A running turn of Codex's keeps its settings. A stricter mode ends it at once, and another change between two steps. */
  followOptions(): void {
    const { thread, translator, outlet } = this.parts
    if (!thread.isOutdated || !translator.isBusy) return
    const isBetweenSteps = outlet.unfinished.isBetweenSteps && translator.runningTurns.length === 1
    if (thread.isTooLax || (isBetweenSteps && translator.steerableTurn)) this.#leave()
  }

  /** Takes the end of a turn of Codex's. */
  ended(end: TurnEnd): void {
    const { thread, translator, outlet } = this.parts
    const turn = this.#turn
    if (this.#interruption) return void (this.#interruption.end = end)
    const refusal = thread.id === undefined ? undefined : refusalIn(end)
    const retry = !outlet.isStopped && refusal && nextRetry(refusal, turn.retries++, thread.retried)
    if (retry) return this.#move(end, retry)
    if (end.outcome !== 'done' || outlet.isStopped) return this.#finish(end)
    // A goal's next turn starts by itself.
    if (this.#steers.takeUnanswered() && !translator.goal.isSet) return this.#goOnAfter(end)
    if (!turn.plan) return this.#finish(end)
    turn.planned = end
    outlet.emit(turn.plan.ask(thread.provider))
  }

  async stop(): Promise<void> {
    const { thread, goals, outlet } = this.parts
    outlet.stop()
    if (this.#interruption) await this.#leaving
    const { planned } = this.#turn
    const held = planned && { ...planned, outcome: 'interrupted' as const }
    if (thread.id === undefined) return held ? this.#finish(held) : this.starter.reject()
    // An interrupt alone leaves the goal active.
    goals.set(null)
    const interruption = this.#interrupt(thread.id)
    interruption.end = held
    const end = await interruption.stop()
    if (end) this.#finish(end.rejected ? { ...end, resume: undefined } : end)
  }

  get #isOpen(): boolean {
    const { translator } = this.parts
    return (
      Boolean(this.#turn.send ?? this.#interruption?.end ?? translator.thread(undefined)?.turn) || translator.hasSend
    )
  }

  #goOn(told?: Content): void {
    if (!this.parts.choices.isPlanning) this.#turn.plan = undefined
    this.starter.goOn(this.#turn.send, told)
  }

  #answerPlan(plan: Plan, planned: TurnEnd, answer: Answer): void {
    const { outlet, choices } = this.parts
    const result = plan.result(answer)
    this.#turn.plan = this.#turn.planned = undefined
    outlet.emit([result])
    if (answer.decision === 'allow' && choices.isPlanning) {
      choices.leavePlanMode()
      outlet.emit([{ type: 'changed', permissionMode: ASK_FIRST.id }])
    }
    this.#goOnAfter(planned, result.content)
  }

  /** The thread is kept if it still has the chat's options. A new one finds what it is `told` in the history. */
  #goOnAfter(end: TurnEnd, told?: Content): void {
    const { thread } = this.parts
    if (thread.id === undefined || thread.isOutdated) this.#move(end)
    else this.#goOn(told)
  }

  /** Ends all that runs under the old options. A turn that this cuts goes on in a new thread. */
  #leave(): void {
    const { thread, goals, prompts, outlet } = this.parts
    const { send } = this.#turn
    const threadId = thread.id!
    const goal = goals.suspend()
    const interruption = this.#interrupt(threadId)
    thread.leave()
    const pausing = interruption.pause(goal.cleared)
    outlet.emit(prompts.refuseAll(MODE_CHANGED))
    this.#leaving = pausing
      .then(() => {
        this.#interruption = undefined
        this.#needsThread = true
        thread.retire(threadId)
        prompts.allowAgain()
        // A send that came meanwhile has taken the place of a goal's turn.
        if (interruption.end && send === this.#turn.send) this.#afterPause(interruption.end, !send && goal.wasSet)
        goal.restore()
        this.#openIfWanted()
      })
      .catch(this.#fail)
  }

  #afterPause(end: TurnEnd, isGoals: boolean): void {
    if (end.outcome === 'done' || this.parts.outlet.isStopped) this.ended(end)
    // The goal starts its next turn by itself.
    else if (isGoals) this.#finish({ type: 'turn_end', outcome: 'done' })
    else this.#move(end)
  }

  /** Goes on with the turn in a new thread. After a `refusal`, that is given a shorter or plainer history. */
  #move({ rejected }: TurnEnd, refusal?: Refusal): void {
    const { thread, goals, outlet } = this.parts
    const { send } = this.#turn
    const goal = goals.suspend()
    thread.leave()
    if (refusal) outlet.emit([{ type: 'hint', text: refusalHint(refusal) }])
    // Once Codex has taken a message, the history holds it with all that the turn has done, so nothing runs twice.
    const withTurn = !send || (!rejected && !isCompact(textOf(send.content)))
    if (withTurn) this.#goOn()
    else this.starter.begin(send)
    goal.restore()
    this.#open({ withTurn, refusal })
  }

  #openIfWanted(): void {
    const isWanted = this.parts.thread.input.held.length > 0 && !this.#turn.planned
    if (this.#needsThread && isWanted && !this.parts.outlet.isStopped) this.#open({})
  }

  #open(history: HistoryOptions): void {
    this.#needsThread = false
    this.parts.thread.open(history).catch(this.#fail)
  }

  #interrupt(threadId: string): Interruption {
    const { connection, translator, outlet } = this.parts
    return (this.#interruption = new Interruption(threadId, connection, translator, outlet))
  }

  #finish(end: TurnEnd): void {
    const { thread, outlet } = this.parts
    // A thread that was refused would be refused again.
    const isSpent = refusalIn(end) !== undefined || (end.outcome !== 'done' && this.#steers.isInDoubt)
    const canResume = !isSpent && thread.id !== undefined && !thread.isOutdated
    this.#turn = { retries: 0 }
    this.#steers.endTurn()
    thread.retried = undefined
    outlet.unfinished.endTurn()
    outlet.write({ ...end, resume: canResume ? end.resume : undefined, spent: isSpent || undefined })
  }
}
