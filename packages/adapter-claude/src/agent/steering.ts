import type { HookCallback, Options } from '@anthropic-ai/claude-agent-sdk'
import type { Content } from '@inkfirst/core'

export interface Steer {
  send: string
  content: Content
  isGiven?: boolean
}

/**
 * Claude Code keeps a message that it is sent during a turn, and runs it afterwards if that turn does not take it. So a
 * steering message is held here until a batch of tools has ended, which is the one moment at which Claude takes it.
 */
export class Steering {
  /** The turn's messages that the model has not heard, in order. */
  #unheard: Steer[] = []
  #isBarred = false
  #isStopped = false

  constructor(
    /** Resolves once Claude Code has queued them. */
    private readonly give: (steers: Steer[]) => Promise<void>,
    private readonly catchUp: () => Promise<void>,
  ) {}

  /** Whether the process still has a message which it must not run. All that it says from then on is void. */
  get isBarred(): boolean {
    return this.#isBarred
  }

  get hooks(): Options['hooks'] {
    return { PostToolBatch: [{ hooks: [this.#afterBatch] }], UserPromptSubmit: [{ hooks: [this.#beforeMessage] }] }
  }

  add(send: string, content: Content): void {
    this.#unheard.push({ send, content })
  }

  heard(send: string): void {
    this.#unheard = this.#unheard.filter((steer) => steer.send !== send)
  }

  stop(): void {
    this.#isStopped = true
  }

  /** The host sends again, or holds, what was not heard. */
  endTurn(): void {
    this.leaveProcess()
    this.#unheard = []
  }

  leaveProcess(): void {
    this.#isBarred ||= this.#unheard.some(({ isGiven }) => isGiven)
  }

  /** The turn goes on in a new process, which has been given nothing. */
  enterProcess(): void {
    this.#isBarred = false
    for (const steer of this.#unheard) steer.isGiven = false
  }

  readonly #afterBatch: HookCallback = async ({ agent_id: subagent }) => {
    if (subagent || this.#unheard.length === 0) return {}
    await this.catchUp()
    if (this.#isStopped) return {}
    const end = this.#unheard.findIndex(({ content }) => !canJoinTurn(content))
    const due = this.#unheard.slice(0, end < 0 ? undefined : end).filter(({ isGiven }) => !isGiven)
    for (const steer of due) steer.isGiven = true
    await this.give(due)
    return {}
  }

  /** A turn can still end after a batch, as on a Stop or at `maxTurns`. Claude Code then starts on what it was given. */
  readonly #beforeMessage: HookCallback = async () => {
    const hasGiven = this.#unheard.some(({ isGiven }) => isGiven)
    if (hasGiven) await this.catchUp()
    return this.#isBarred || (hasGiven && this.#isStopped)
      ? { decision: 'block', reason: 'The turn that this message was for has ended.' }
      : {}
  }
}

/** During a turn, Claude Code drops a message's PDFs, and keeps back one that starts with a slash. */
function canJoinTurn(content: Content): boolean {
  return !content.some((block) => block.type === 'document' || (block.type === 'text' && /^\s*\//.test(block.text)))
}
