import type { AgentEvent } from '@inkfirst/core'

/** The steering messages that Claude was given, and has not yet sent to the model. */
export class Steers {
  readonly #unheard = new Map<string | undefined, { send: string; isQueued?: boolean }>()

  get hasUnheard(): boolean {
    return this.#unheard.size > 0
  }

  get awaitsQueueing(): boolean {
    return [...this.#unheard.values()].some(({ isQueued }) => !isQueued)
  }

  add(uuid: string, send: string): void {
    this.#unheard.set(uuid, { send })
  }

  queued(uuid: string | undefined): void {
    const steer = this.#unheard.get(uuid)
    if (steer) steer.isQueued = true
  }

  /** `uuids` are those of the messages in a request to the model. */
  requested(uuids: string[] = []): AgentEvent[] {
    return uuids.flatMap((uuid) => {
      const steer = this.#unheard.get(uuid)
      this.#unheard.delete(uuid)
      return steer ? { type: 'steered', send: steer.send } : []
    })
  }
}
