/** Over HTTP/1.1 a browser has six connections for a host, shared by all its tabs. Two are kept for requests. */
const SLOTS = 4

/** The Web Locks that a browser's tabs share. They are missing outside a browser, and on a page without TLS. */
export function tabLocks(): LockManager | undefined {
  return 'document' in globalThis ? navigator.locks : undefined
}

/** Takes a Web Lock, and resolves with the function that releases it, or with `undefined` if it is held already. */
export function tryLock(name: string): Promise<(() => void) | undefined> {
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise((release) => resolve(release)) : resolve(undefined)
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(reject)
  })
}

/** Takes the right to hold a connection open. Resolves with the function that gives it back, or `undefined` if none is free. */
export async function takeStreamSlot(): Promise<(() => void) | undefined> {
  if (!tabLocks()) return () => {}
  for (let slot = 0; slot < SLOTS; slot++) {
    const release = await tryLock(`inkfirst-stream-${slot}`)
    if (release) return release
  }
  return undefined
}
