import { randomInt } from 'node:crypto'
import { ignore } from './kit/connections.ts'

export { ignore }

/** Names an epoch, a lease or a call. It is random, because a database that loses rows would give a number out again. */
export function newToken(): number {
  return randomInt(1, 2 ** 48)
}

export { coalescing } from '@inkfirst/jsonl-store/lines'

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
