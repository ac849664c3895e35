import type { Hint } from '@inkfirst/core'

const FIRST_SILENCE_MS = 15_000
const UPDATE_MS = 5000

/** A chat's current hint: what its agent last said of its progress, and how long it has been silent. */
export class Hints {
  /** It holds until the next entry, so a follower who joins later is given it too. */
  current?: Hint
  #agents?: Hint
  #heardAt = 0
  #timer?: NodeJS.Timeout

  constructor(
    private readonly isWorking: () => boolean,
    private readonly show: (hint: Hint) => void,
  ) {}

  fromAgent(hint: Hint): void {
    this.#agents = hint
    this.#update()
  }

  /** An entry was released. This runs for every delta, so it leaves a running timer alone. */
  heard(): void {
    this.current = this.#agents = undefined
    this.#heardAt = performance.now()
    if (!this.#timer && this.isWorking()) this.#wait(FIRST_SILENCE_MS)
  }

  stop(): void {
    clearTimeout(this.#timer)
  }

  #wait(ms: number): void {
    this.#timer = setTimeout(() => this.#check(), ms).unref()
  }

  #check(): void {
    this.#timer = undefined
    if (!this.isWorking()) return
    const left = FIRST_SILENCE_MS - (performance.now() - this.#heardAt)
    if (left <= 0) this.#update()
    this.#wait(left > 0 ? left : UPDATE_MS)
  }

  #update(): void {
    const silentMs = performance.now() - this.#heardAt
    const said = this.#agents?.text
    const silence = `Nothing heard from the agent for ${inWords(silentMs)}.`
    const isSilent = silentMs >= FIRST_SILENCE_MS && this.isWorking()
    this.current = isSilent ? { text: said ? `${said.replace(/[^.…]$/, '$&.')} ${silence}` : silence } : this.#agents
    if (this.current) this.show(this.current)
  }
}

function inWords(ms: number): string {
  const seconds = Math.floor(ms / 1000)
  return seconds < 120 ? `${seconds} seconds` : `${Math.floor(seconds / 60)} minutes`
}
