import assert from 'node:assert/strict'
import { counted } from './agents.ts'
import type { Target } from './target.ts'

const AT_ONCE = 16
/** It shares no factor with the number of fates, so programs meet each of them. */
const PROGRAM_EVERY = 7

type Fate = (target: Target, path: string) => Promise<unknown>

/** What becomes of a chat in the middle of its second turn. Those that stay close by themselves, once idle. */
const FATES: [count: number, Fate][] = [
  [5, async () => {}],
  [1000, (target, path) => target.api('POST', `${path}/stop`)],
  [1000, (target, path) => target.api('DELETE', path)],
  [5, (target, path) => target.api('POST', `${path}/fork`)],
]

/** Chats open, run and close, until there have been `most` or the time is up. */
export async function soak(
  target: Target,
  most: number,
  seconds: number,
): Promise<{ chats: number; onPrograms: number }> {
  const deadline = performance.now() + seconds * 1000
  let chats = 0
  const lane = async (): Promise<void> => {
    while (chats < most && performance.now() < deadline) await live(target, chats++)
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane))
  return { chats, onPrograms: Math.ceil(chats / PROGRAM_EVERY) }
}

async function live(target: Target, number: number): Promise<void> {
  const agent = number % PROGRAM_EVERY === 0 ? 'program' : 'counter'
  const { id } = await target.api<{ id: string }>('POST', '/chats', { agent })
  const path = `/chats/${id}`
  const subscriber = await target.follow(id)
  await target.api('POST', `${path}/messages`, { id: 'a', text: '5 1' })
  const { items } = await subscriber.until((chat) => chat.status === 'idle' && chat.items.length > 1)
  assert.equal(items[1]!.text, counted(5))

  const [count, fate] = FATES[number % FATES.length]!
  await target.api('POST', `${path}/messages`, { id: 'b', text: `${count} 20` })
  await subscriber.until((chat) => chat.items.length > 3)
  await fate(target, path)
  subscriber.close()
}
