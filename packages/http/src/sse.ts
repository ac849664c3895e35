import type { Update } from '@inkfirst/core'
import { explained } from './errors.ts'

/** Proxies drop a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000
const encoder = new TextEncoder()

/** Takes the next update only when the last has been sent, so a slow client holds no backlog here. */
export function sseResponse<T>(
  updates: AsyncIterable<T>,
  frameOf: (update: T) => Uint8Array,
  stop?: () => void,
): Response {
  const iterator = updates[Symbol.asyncIterator]()
  let keepAlive: NodeJS.Timeout
  let isCancelled = false
  let hasFailed = false

  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const ping = (): void => {
        if (stream.desiredSize! > 0) stream.enqueue(encoder.encode(':\n\n'))
      }
      keepAlive = setInterval(ping, KEEP_ALIVE_MS).unref()
      ping() // Some servers send the headers only with the first bytes.
    },
    async pull(stream) {
      const bytes = await iterator.next().then(
        (next) => (next.done ? undefined : frameOf(next.value)),
        (error: unknown) => {
          hasFailed = true
          return frame('failure', explained(error))
        },
      )
      if (isCancelled) return
      if (bytes) stream.enqueue(bytes)
      if (bytes && !hasFailed) return
      clearInterval(keepAlive)
      stream.close()
    },
    async cancel() {
      isCancelled = true
      clearInterval(keepAlive)
      stop?.()
      await iterator.return?.()
    },
  })
  const headers = { 'content-type': 'text/event-stream', 'cache-control': 'no-store', 'x-accel-buffering': 'no' }
  return new Response(body, { headers })
}

/** A chat's followers share their updates, and so each is encoded once. */
const encoded = new WeakMap<Update, Uint8Array>()

export function updateFrame(update: Update): Uint8Array {
  if (!encoded.has(update)) encoded.set(update, encode(update))
  return encoded.get(update)!
}

function encode(update: Update): Uint8Array {
  switch (update.type) {
    case 'snapshot':
      return frame('snapshot', update.snapshot, update.snapshot.cursor)
    case 'entries':
      return frame('entries', update.entries, update.cursor)
    case 'hint':
      return frame('hint', update.hint)
    case 'deleted':
      return frame('deleted', {})
  }
}

/** JSON has no raw line break, so the data is always one line. */
export function frame(event: string, data: unknown, id?: string): Uint8Array {
  return encoder.encode(`event: ${event}\n${id === undefined ? '' : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`)
}
