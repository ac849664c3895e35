import { offline } from './errors.ts'

/** A stream has a keep-alive every 15 s, so this is more than two missed. */
const SILENCE_MS = 40_000
/** `fetch` tells nothing of an upload's progress, so a body gets the time that it takes at 10 kB/s. */
const BYTES_PER_MS = 10

/** A half-open connection never fails by itself. This aborts the work, and rejects whether or not it heeds that. */
export function unlessSilent<T>(work: (signal: AbortSignal) => Promise<T>, upload = 0): Promise<T> {
  const silent = new AbortController()
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      reject(offline())
      silent.abort()
    }
    const timer = setTimeout(giveUp, SILENCE_MS + upload / BYTES_PER_MS)
    work(silent.signal)
      .finally(() => clearTimeout(timer))
      .then(resolve, reject)
  })
}
