import { join } from 'node:path'
import { MemoryMirror, Puppet, scratch, storeAt, TestChat } from '@inkfirst/lab'
import { onTestFinished } from 'vitest'
import { createFeed, findDrift } from '../src/index.ts'

export const notes = (...texts: string[]) => texts.map((text) => ({ type: 'note', text }))
export const many = (count: number) => notes(...Array.from({ length: count }, (_, n) => `${n}`.padEnd(500)))
export const rows = ({ type, seq, text }) =>
  type === 'note' ? { items: [{ id: seq, kind: 'text', text }] } : undefined

export const without = (store, ...methods: string[]) =>
  Object.assign(Object.create(store), Object.fromEntries(methods.map((name) => [name, undefined])))

/** The feeds get a store with no `watch`, so they know only what they are told and what a scan finds. */
export function world() {
  const home = scratch()
  const [store, mirror, errors] = [storeAt(home), new MemoryMirror(), []]
  const start = (options = {}) => {
    const feed = createFeed({
      store: without(store, 'watch'),
      mirrors: { mirror },
      rows,
      onError: (error) => errors.push(error),
      ...options,
    })
    onTestFinished(() => feed.close())
    return feed
  }
  const once = async (options?) => {
    const feed = start(options)
    await feed.caughtUp()
    await feed.close()
  }
  const append = async (id: string, ...texts: string[]) => {
    const log = await store.open(id, { structural: () => true })
    log.appendAll(notes(...texts))
    await log.close()
  }
  const drift = async () => {
    const found = {}
    for await (const { chat, drift } of findDrift({ store, mirror, rows })) if (drift) found[chat] = drift
    return found
  }
  return { store, mirror, errors, start, once, append, drift, file: (id: string) => join(home, 'chats', `${id}.jsonl`) }
}

export async function hostWorld() {
  const home = scratch()
  const [agent, eager, detached] = [new Puppet(), new MemoryMirror(), new MemoryMirror(true)]
  const feed = createFeed({ store: storeAt(home), mirrors: { eager, detached }, onError() {} })
  onTestFinished(() => feed.close())
  const chat = await TestChat.create(home, { agents: { agent }, feed })
  await feed.caughtUp()
  return { agent, eager, detached, feed, chat }
}
