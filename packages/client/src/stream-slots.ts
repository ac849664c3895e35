/** Over HTTP/1.1 a browser has six connections for a host, shared by all its tabs. Two are kept for requests. */
const SLOTS = 4

/** Runs `work`, and tells it whether it may hold a connection open. The tabs agree through Web Locks. */
export async function withStreamSlot(work: (mayStream: boolean) => Promise<void>, slot = 0): Promise<void> {
  const locks = 'document' in globalThis ? (navigator.locks as LockManager | undefined) : undefined
  if (!locks || slot === SLOTS) return work(!locks)
  await locks.request(`inkfirst-stream-${slot}`, { ifAvailable: true }, (lock) =>
    lock ? work(true) : withStreamSlot(work, slot + 1),
  )
}
