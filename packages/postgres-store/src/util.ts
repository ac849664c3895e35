import { randomInt } from 'node:crypto'
import { ignore } from './kit/connections.ts'

export { ignore }

/** Names an epoch, a lease or a call. It is random, because a database that loses rows would give a number out again. */
export function newToken(): number {
  return randomInt(1, 2 ** 48)
}

/** Returns a function that runs `work`, or if that is running, runs it once more afterwards for all who called meanwhile. */
export function coalescing(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined
  let next: Promise<void> | undefined
  const start = (): Promise<void> => {
    next = undefined
    return (running = work().finally(() => (running = undefined)))
  }
  return () => next ?? (running ? (next = running.then(start, start)) : start())
}

/** Keeps the process alive while a caller waits for background work. */
export function keepingAlive<T>(work: Promise<T>): Promise<T> {
  const timer = setInterval(ignore, 60_000)
  return work.finally(() => clearInterval(timer))
}

/** Calls the app's listener. What it throws is reported, and stops nothing here. */
export function tell(listener: () => void): void {
  try {
    listener()
  } catch (error) {
    console.error(error)
  }
}
