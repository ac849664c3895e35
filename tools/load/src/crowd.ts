import assert from 'node:assert/strict'
import { counted } from './agents.ts'
import type { Resources } from './resources.ts'
import type { Target } from './target.ts'

const SUBSCRIBERS = 2
const DELTA_MS = 100

export interface Crowd {
  chats: number
  subscribers: number
  deltas: number
  seconds: number
  loopDelayP99Ms: number
  /** With every chat in the middle of its reply. */
  holding: Resources
}

/** Many chats stream at once, and each subscriber must get its whole reply. */
export async function crowd(target: Target, chats: number, deltas: number): Promise<Crowd> {
  await target.ask('hold')
  const started = Array.from({ length: chats }, async () => {
    const { id } = await target.api<{ id: string }>('POST', '/chats', { agent: 'counter' })
    const subscribers = await Promise.all(Array.from({ length: SUBSCRIBERS }, () => target.follow(id)))
    await target.api('POST', `/chats/${id}/messages`, { id: 'a', text: `${deltas} ${DELTA_MS}` })
    for (const subscriber of subscribers) await subscriber.until(({ items }) => items[1])
    return subscribers
  })
  const subscribers = (await Promise.all(started)).flat()
  const holding = await target.ask('resources')

  const whole = counted(deltas)
  const start = performance.now()
  await target.ask('go')
  const finished = subscribers.map(async (subscriber) => {
    // A reply's last line has its whole text, so a lost delta shows only before that.
    const isOver = subscriber.until(({ status, items }) => {
      assert.ok(whole.startsWith(items[1]!.text), 'A subscriber missed a delta')
      return status === 'idle'
    })
    assert.equal((await isOver).items[1]!.text, whole)
    subscriber.close()
  })
  await Promise.all(finished)
  const seconds = Math.round((performance.now() - start) / 100) / 10
  const { loopDelayP99Ms } = await target.ask('health')
  return { chats, subscribers: subscribers.length, deltas: chats * deltas, seconds, loopDelayP99Ms, holding }
}
