import type { Agent } from '@inkfirst/core'
import type { Agents } from './owner/chat.ts'

export interface AgentInfo {
  name: string
  label: string
  goals: boolean
  /** What to do, if it can't run. */
  problem?: string
}

/** Describes a host's agents. Calls at the same time share one check, since that may start each agent's program. */
export class AgentList {
  #checking?: Promise<AgentInfo[]>

  constructor(private readonly agents: Agents) {}

  describe(): Promise<AgentInfo[]> {
    return (this.#checking ??= Promise.all([...this.agents].map(describe)).finally(() => (this.#checking = undefined)))
  }

  /** Resolves once no check is running. */
  async idle(): Promise<void> {
    await this.#checking?.catch(() => {})
  }
}

async function describe([name, agent]: [string, Agent]): Promise<AgentInfo> {
  return { name, label: agent.label, goals: agent.goals ?? false, problem: await agent.problem?.() }
}
