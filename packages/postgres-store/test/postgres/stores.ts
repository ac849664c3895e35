import { onTestFinished } from 'vitest'
import { postgresStore } from '../../src/index.ts'

/** A store that is closed when the test ends. */
export function storeOn(url: string, options = {}) {
  const store = postgresStore({ url, ...options })
  onTestFinished(() => store.close())
  return store
}

/** A member that echoes requests, once the others can see it. `abandoned` has all that it was told of. */
export async function joined(store, member = {}) {
  const abandoned = new Set<string>()
  const onAbandoned = (ids) => ids.forEach((id) => abandoned.add(id))
  const membership = store.join({ leaseMs: 10_000, answer: async (request) => request, onAbandoned, ...member })
  await membership.peers()
  return Object.assign(membership, { abandoned })
}

export const note = (text: unknown) => ({ type: 'note', text })
export const delta = (text: unknown) => ({ type: 'delta', text })

export const open = (store, id = 'a', owner?) =>
  store.open(id, { structural: ({ type }) => type !== 'delta', create: true, owner: owner?.id })

export async function write(log, ...events) {
  log.appendAll(events)
  await log.synced()
}

export async function forward(reader, ...range) {
  const all = []
  for await (const { entries } of reader.after(...range)) all.push(...entries)
  return all
}

export async function backward(reader, seq?) {
  const all = []
  for await (const entries of reader.before(seq)) all.push(...entries)
  return all
}

export const texts = async (store, id = 'a') => (await forward(store.read(id))).map(({ text }) => text)
