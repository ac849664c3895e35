/**
 * Runs work while the page is visible, and anew each time that it becomes so. A browser has only six connections to an
 * HTTP/1 server, so a tab in the background must not hold one.
 */
export async function whileVisible<T>(work: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
  if (typeof document === 'undefined') return work(signal)
  for (;;) {
    signal.throwIfAborted()
    const changed = new AbortController()
    const either = AbortSignal.any([signal, changed.signal])
    document.addEventListener('visibilitychange', () => changed.abort(), { signal: either })
    try {
      if (document.visibilityState !== 'hidden') return await work(either)
      await new Promise((resolve) => either.addEventListener('abort', resolve))
    } catch (error) {
      if (!changed.signal.aborted) throw error
    } finally {
      changed.abort()
    }
  }
}
