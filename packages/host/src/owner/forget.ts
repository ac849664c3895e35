import { type LogReader, validateEntry } from '@inkfirst/core'
import type { Agents } from './abilities.ts'

/** Has each agent erase the sessions that a chat started. The journal must outlast this, since only it names them. */
export async function forgetSessions(reader: LogReader, agents: Agents): Promise<void> {
  const sessions = new Map<string, Set<string>>()
  for await (const { entries } of reader.after(0, undefined, { unwanted: 'delta' })) {
    for (const entry of entries.map(validateEntry)) {
      if (entry.type === 'session') sessions.set(entry.agent, (sessions.get(entry.agent) ?? new Set()).add(entry.id))
    }
  }
  for (const [agent, ids] of sessions) await agents.get(agent)?.forget?.([...ids])
}
