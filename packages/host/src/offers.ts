import type { Agent, Offers } from '@inkfirst/core'
import { Offers as OffersSchema, updated, waitAtMost } from '@inkfirst/core/internal'
import QuickLRU from 'quick-lru'

export const NO_OFFERS: Offers = { models: [], modes: [], efforts: [], commands: [] }

/** A person may add a command or get a new model at any time. */
const FRESH_MS = 5 * 60_000
/** Callers wait no longer for one answer. If it comes after all, later callers get it. */
const PATIENCE_MS = 10_000

interface Asked {
  offers: Offers
  waited: Promise<void>
}

/** Remembers what each agent offers in each folder, since asking may start its program. */
export class OffersCache {
  readonly #known = new WeakMap<Agent, QuickLRU<string | undefined, Asked>>()
  readonly #asking = new Set<Promise<unknown>>()

  /** An agent that can't say offers nothing, and is asked again next time. Its `problem` gives the cause. */
  async of(agent: Agent, cwd?: string): Promise<Offers> {
    const known = this.#known.get(agent) ?? new QuickLRU({ maxSize: 100, maxAge: FRESH_MS })
    this.#known.set(agent, known)
    const asked = known.get(cwd) ?? this.#ask(agent, cwd, () => known.delete(cwd))
    if (!known.has(cwd)) known.set(cwd, asked)
    await asked.waited
    return asked.offers
  }

  /** Resolves once nobody waits for a program's answer. */
  async idle(): Promise<void> {
    await Promise.all(this.#asking)
  }

  #ask(agent: Agent, cwd: string | undefined, onFailure: () => void): Asked {
    const answered = Promise.resolve()
      .then(
        async () =>
          (asked.offers = updated(NO_OFFERS, OffersSchema.partial().parse((await agent.offers?.({ cwd })) ?? {}))),
      )
      .catch(onFailure)
    const waited = waitAtMost(PATIENCE_MS, answered).finally(() => this.#asking.delete(waited))
    this.#asking.add(waited)
    const asked: Asked = { offers: NO_OFFERS, waited }
    return asked
  }
}
