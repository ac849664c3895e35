/** Returns a function that runs the calls with the same key one at a time, in their order. */
export function takingTurns(): <T>(key: string, call: () => Promise<T>) => Promise<T> {
  const lastCalls = new Map<string, Promise<unknown>>()
  return (key, call) => {
    const result = Promise.resolve(lastCalls.get(key)).then(call)
    const settled: Promise<unknown> = Promise.allSettled([result]).then(
      () => lastCalls.get(key) === settled && lastCalls.delete(key),
    )
    lastCalls.set(key, settled)
    return result
  }
}
