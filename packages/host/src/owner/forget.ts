import { type LogReader, validateEntry } from '@inkfirst/core'
import type { Agents } from './abilities.ts'

/** The ids of provider sessions, for each agent's name. */
export type Sessions = [agent: string, ids: string[]][]

/** The sessions that a chat started. Only its journal names them, so that must outlast their erasing. */
export async function sessionsOf(reader: LogReader): Promise<Sessions> {
  const sessions = new Map<string, Set<string>>()
  for await (const { entries } of reader.after(0, undefined, { unwanted: 'delta' })) {
    for (const entry of entries.map(validateEntry)) {
      if (entry.type === 'session') sessions.set(entry.agent, (sessions.get(entry.agent) ?? new Set()).add(entry.id))
    }
  }
  return [...sessions].map(([agent, ids]) => [agent, [...ids]])
}

export async function forgetSessions(sessions: Sessions, agents: Agents): Promise<void> {
  for (const [agent, ids] of sessions) await agents.get(agent)?.forget?.(ids)
}
