import { setImmediate as nextTurn } from 'node:timers/promises'

const PER_TURN = 1000

/** Works through a long list, and lets the event loop run between its parts. */
export async function paced<T>(items: Iterable<T>, work: (item: T) => unknown): Promise<void> {
  let count = 0
  for (const item of items) {
    work(item)
    if (++count % PER_TURN === 0) await nextTurn()
  }
}
