import type { MessageOf } from './messages.ts'

interface Input {
  uuid: string
  send?: string
  state: 'given' | 'queued' | 'accepted'
}

/** The messages that Claude was given and has not finished with: a send, and commands that set a goal. */
export class Inputs {
  isInterrupted = false
  #pending: Input[] = []
  /** The latest command that set a goal. Claude works on it for as long as that command's turn lasts. */
  #goal?: Input

  get isPending(): boolean {
    return this.#pending.length > 0
  }

  get hasGoal(): boolean {
    return this.#pending.some((input) => input === this.#goal)
  }

  get awaitsQueueing(): boolean {
    return this.#pending.some(({ state }) => state === 'given')
  }

  add(uuid: string, send: string | undefined, text: string): void {
    const input: Input = { uuid, send, state: 'given' }
    this.#pending.push(input)
    if (/^\/goal\s/.test(text)) this.#goal = input
  }

  /** Returns whether this message reports on one of those inputs. */
  queued(uuid: string | undefined): boolean {
    const input = this.#pending.find((other) => other.uuid === uuid && other.state === 'given')
    if (input) input.state = 'queued'
    return input !== undefined
  }

  accept(uuids: (string | undefined)[]): Input | undefined {
    const input = this.#pending.find(({ uuid, state }) => state !== 'accepted' && uuids.includes(uuid))
    if (input) input.state = 'accepted'
    return input
  }

  /** A result may be that of a turn which Claude began by itself, or of a message that another waits behind. */
  settle({
    user_message_uuids: uuids,
    origin,
  }: MessageOf<'result'>): Record<'isLast' | 'isUntaken' | 'endsGoal', boolean> {
    const coversAll = this.isInterrupted || (!uuids && (origin?.kind ?? 'human') === 'human')
    const settled = this.#pending.filter(({ uuid }) => coversAll || uuids?.includes(uuid))
    this.#pending = this.#pending.filter((input) => !settled.includes(input))
    this.isInterrupted = false
    return {
      isLast: !this.isPending,
      isUntaken: settled.some(({ send, state }) => send !== undefined && state !== 'accepted'),
      endsGoal: settled.some((input) => input === this.#goal),
    }
  }
}
