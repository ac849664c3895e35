import pTimeout from 'p-timeout'

/** Resolves when the work has succeeded or failed, or when the time is up. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  await pTimeout(Promise.allSettled([work]), { milliseconds: Math.max(ms, 1), message: false })
}
