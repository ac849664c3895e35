/** Runs one `work` at a time. Each call resolves after a run that began after it, and calls that wait share that run. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve()
  let next: Promise<void> | undefined
  const start = (): Promise<void> => {
    next = undefined
    return work()
  }
  return () => (next ??= last = last.then(start, start))
}
