import type { AgentOptions } from '../../schema/values.ts'

/** An agent's configuration, overridden by each option that the chat has set. */
export function agentOptions<T extends AgentOptions>(configured: T, chosen: AgentOptions): T {
  return { ...configured, ...Object.fromEntries(Object.entries(chosen).filter(([, value]) => value !== undefined)) }
}
