import type { AgentInfo } from '@inkfirst/client'
import { client, messageOf } from './client.ts'
import { saved, Store, useStore } from './store.ts'

/** The server's answer may wait for each agent's program to start, so its last answer stands in until then. */
export const agents = saved<AgentInfo[]>('agents', [])
/** Why the server has not said which agents it has. */
export const agentsProblem = new Store('')

let isChecked = false

export function checkAgents(): void {
  isChecked = true
  agentsProblem.set('')
  client.agents().then(agents.set, (error: unknown) => {
    isChecked = false
    agentsProblem.set(messageOf(error))
  })
}

export function checkAgentsOnce(): void {
  if (!isChecked) checkAgents()
}

export function useAgent(name?: string): AgentInfo | undefined {
  return useStore(agents).find((agent) => agent.name === name)
}

/** A label may end with a remark in brackets, as in "Demo (scripted, offline)". */
export function splitLabel(label: string): { name: string; remark?: string } {
  const [, name = label, remark] = /^(.+) \((.+)\)$/.exec(label) ?? []
  return { name, remark }
}

/** What to call an agent, also one that the server no longer has. */
export function useAgentName(name = ''): string {
  return splitLabel(useAgent(name)?.label ?? name).name
}
