/** A stream has a keep-alive every 15 s, so this is more than two missed. */
const SILENCE_MS = 40_000
/** `fetch` tells nothing of an upload's progress, so a body gets the time that it takes at 10 kB/s. */
const BYTES_PER_MS = 10

type UnlessSilent = <T>(work: (signal: AbortSignal) => Promise<T>, upload?: number) => Promise<T>

/** A half-open connection never fails by itself. The result aborts such work, and rejects whether or not it heeds that. */
export function silenceLimit(fault: () => Error): UnlessSilent {
  return (work, upload = 0) =>
    new Promise((resolve, reject) => {
      const silent = new AbortController()
      const giveUp = (): void => {
        reject(fault())
        silent.abort()
      }
      const timer = setTimeout(giveUp, SILENCE_MS + upload / BYTES_PER_MS)
      work(silent.signal)
        .finally(() => clearTimeout(timer))
        .then(resolve, reject)
    })
}

/** A body's text as it arrives. Silence, a break and an abort each end the body, and throw `fault()`. */
export async function* textIn(
  { body }: Response,
  fault: (cause?: unknown) => Error,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const unlessSilent = silenceLimit(fault)
  // `fetch` had the signal too, but Node stops passing it on once its `Request` is collected.
  const reader = body!.pipeThrough(new TextDecoderStream(), { signal }).getReader()
  try {
    for (;;) {
      const { done, value } = await unlessSilent(() =>
        reader.read().catch((cause: unknown) => Promise.reject(fault(cause))),
      )
      if (done) return
      yield value
    }
  } finally {
    reader.cancel().catch(() => {})
  }
}
