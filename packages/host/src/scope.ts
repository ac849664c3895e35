import type { ChatFilter, Fields, Update } from '@inkfirst/core'
import type { Host } from './host.ts'
import { Lanes } from './lanes.ts'
import { noSuchChat } from './open-chats.ts'
import { settled } from './settled.ts'

/** The metadata that a caller's chats have, such as `{ owner: 'u1' }`. */
export type Scope = NonNullable<ChatFilter['metadata']>

const OF_ONE_CHAT = [
  'summary',
  'read',
  'item',
  'lines',
  'follow',
  'export',
  'send',
  'stop',
  'answer',
  'editWaiting',
  'withdraw',
  'resumeQueue',
  'update',
  'setGoal',
  'rewind',
  'clear',
  'fork',
  'append',
  'remove',
] as const

export type ScopedHost = Pick<Host, (typeof OF_ONE_CHAT)[number] | 'settled' | 'agents' | 'list' | 'create'>

export function isWithin(scope: Scope, metadata: Fields = {}): boolean {
  return Object.entries(scope).every(([key, value]) => metadata[key] === value)
}

/** Checks wait in line, so that a Stop can't overtake the send before it. */
const checks = new WeakMap<Host, Lanes>()

/** A host that has only the chats within a scope. It can neither make one outside it, nor move one out. */
export function within(host: Host, scope: Scope): ScopedHost {
  if (Object.keys(scope).length === 0) return host
  const lanes = checks.get(host) ?? new Lanes()
  checks.set(host, lanes)
  const stamped = <T extends { metadata?: object }>(given: T): T => ({
    ...given,
    metadata: { ...given.metadata, ...scope },
  })
  const kept = <T extends { metadata?: object }>(given: T): T =>
    given?.metadata === undefined ? given : stamped(given)

  const guarded = OF_ONE_CHAT.map((name) => {
    const method = async (id: string, ...rest: unknown[]): Promise<unknown> => {
      // Someone else's chat looks like no chat.
      if (!isWithin(scope, (await lanes.run(id, () => host.summary(id))).metadata)) throw noSuchChat(id)
      const args = name === 'update' || name === 'fork' ? [kept(rest[0] as object)] : rest
      return (host[name] as (...all: unknown[]) => Promise<unknown>)(id, ...args)
    }
    return [name, method]
  })
  const own = Object.fromEntries(guarded) as ScopedHost
  const scoped: ScopedHost = {
    ...own,
    follow: async (id, options) => whileWithin(scope, await own.follow(id, options)),
    settled: (id, { signal } = {}) => settled(scoped, id, signal),
    agents: () => host.agents(),
    list: (query = {}) => host.list(stamped(query)),
    create: (chat) => host.create(stamped(chat)),
  }
  return scoped
}

/** To its follower, a chat that was given to someone else is gone. */
async function* whileWithin(scope: Scope, updates: AsyncIterable<Update>): AsyncGenerator<Update> {
  for await (const update of updates) {
    const hasLeft =
      update.type === 'entries'
        ? update.entries.some(
            (entry) => entry.type === 'settings' && entry.metadata && !isWithin(scope, entry.metadata),
          )
        : update.type === 'snapshot' && !isWithin(scope, update.snapshot.state.settings.metadata)
    if (hasLeft) return yield { type: 'deleted' }
    yield update
  }
}
