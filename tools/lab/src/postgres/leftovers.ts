const leftovers = new Set<() => Promise<void>>()

/** Makes `end` run once: when the returned function is called, or else in `endLeftovers`. */
export function endOnce(end: () => Promise<void>): () => Promise<void> {
  let ended: Promise<void> | undefined
  const once = (): Promise<void> => (ended ??= end().finally(() => leftovers.delete(once)))
  leftovers.add(once)
  return once
}

/** Ends the servers, proxies and databases that this process still has, newest first. */
export async function endLeftovers(): Promise<void> {
  for (const end of [...leftovers].reverse()) await end()
}
