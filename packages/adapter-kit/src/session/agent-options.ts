import type { AgentOptions } from '@inkfirst/core'
import { updated } from '@inkfirst/core/internal'

/**
 * An agent's configuration, overridden by each option that the chat has set.
 *
 * @example
 * start: (context) => new MySession(agentOptions(config, context.options), context)
 */
export function agentOptions<T extends object>(configured: T, chosen: AgentOptions): T {
  return updated(configured, chosen as Partial<T>)
}
