import type { Update } from '@inkfirst/core'
import { replyStream } from '@inkfirst/core/internal/node'
import { explained } from './errors.ts'

const encoder = new TextEncoder()

export function sseResponse<T>(
  updates: AsyncIterable<T>,
  frameOf: (update: T) => Uint8Array,
  stop?: () => void,
): Response {
  const failure = (error: unknown): Uint8Array => frame('failure', explained(error))
  const headers = { 'content-type': 'text/event-stream', 'cache-control': 'no-store', 'x-accel-buffering': 'no' }
  return new Response(replyStream(updates, frameOf, { ping: ':\n\n', failure, stop }), { headers })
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
