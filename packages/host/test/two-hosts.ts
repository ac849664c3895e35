import { foldSnapshot } from '@inkfirst/core'
import { outline, Puppet, TestChat } from '@inkfirst/lab'
import { expect } from 'vitest'
import { puppetChat } from './setup.ts'

export async function twoHosts() {
  const setup = await puppetChat()
  return { ...setup, second: new TestChat(setup.chat.home, { agents: { agent: new Puppet() } }) }
}

/** Folds a chat's updates in the background. */
export async function follower({ host, id }) {
  const seen = { snapshot: undefined, types: [] }
  const updates = await host.follow(id)
  void (async () => {
    for await (const update of updates) {
      seen.types.push(update.type)
      if (update.type === 'snapshot') seen.snapshot = update.snapshot
      if (update.type === 'entries') seen.snapshot = foldSnapshot(seen.snapshot, update)
    }
  })()
  await expect.poll(() => seen.snapshot).toBeDefined()
  return { seen, shows: (...lines) => expect.poll(() => outline(seen.snapshot)).toEqual(lines) }
}
