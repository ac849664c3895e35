import type { Agent } from '@inkfirst/core'
import type { Abilities } from './owner/abilities.ts'

export interface AgentInfo {
  name: string
  label: string
  goals: boolean
  /** Whether it can go on with a turn that was interrupted. */
  continues: boolean
  /** What to do, if it can't run. */
  problem?: string
}

/** Describes a host's agents. Calls at the same time share one check, since that may start each agent's program. */
export class AgentList {
  #checking?: Promise<AgentInfo[]>

  constructor(private readonly abilities: Abilities) {}

  describe(): Promise<AgentInfo[]> {
    const { agents } = this.abilities
    return (this.#checking ??= Promise.all([...agents].map(describe)).finally(() => (this.#checking = undefined)))
  }

  /** Resolves once no check is running. */
  async idle(): Promise<void> {
    await this.#checking?.catch(() => {})
  }
}

async function describe([name, agent]: [string, Agent]): Promise<AgentInfo> {
  const { label, goals = false, continues } = agent
  return { name, label, goals, continues: continues !== undefined, problem: await agent.problem?.() }
}
