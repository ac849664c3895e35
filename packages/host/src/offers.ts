import type { Agent, Offers } from '@inkfirst/core'
import { Offers as OffersSchema, updated, waitAtMost } from '@inkfirst/core/internal'
import QuickLRU from 'quick-lru'

export const NO_OFFERS: Offers = { models: [], modes: [], efforts: [], commands: [] }

/** A person may add a command or get a new model at any time. */
const FRESH_MS = 5 * 60_000
const PATIENCE_MS = 20_000

/** Remembers what each agent offers in each folder, since asking may start its program. */
export class OffersCache {
  readonly #known = new WeakMap<Agent, QuickLRU<string | undefined, Promise<Offers>>>()
  readonly #asking = new Set<Promise<unknown>>()

  /** An agent that can't say offers nothing, and is asked again next time. Its `problem` gives the cause. */
  of(agent: Agent, cwd?: string): Promise<Offers> {
    const known = this.#known.get(agent) ?? new QuickLRU({ maxSize: 100, maxAge: FRESH_MS })
    this.#known.set(agent, known)
    const cached = known.get(cwd)
    if (cached) return cached
    const asking = ask(agent, cwd)
      .catch(() => {
        known.delete(cwd)
        return NO_OFFERS
      })
      .finally(() => this.#asking.delete(asking))
    this.#asking.add(asking)
    known.set(cwd, asking)
    return asking
  }

  /** Resolves once no program is being asked. */
  async idle(): Promise<void> {
    await Promise.all(this.#asking)
  }
}

async function ask(agent: Agent, cwd: string | undefined): Promise<Offers> {
  if (!agent.offers) return NO_OFFERS
  let given: unknown
  await waitAtMost(
    PATIENCE_MS,
    agent.offers({ cwd }).then((offers) => (given = offers)),
  )
  return updated(NO_OFFERS, OffersSchema.partial().parse(given))
}
