import type { Update } from '@inkfirst/core'
import { eventStream } from '@inkfirst/core/internal/node'
import { explained } from './errors.ts'

const encoder = new TextEncoder()

export function sseResponse<T>(
  updates: AsyncIterable<T>,
  frameOf: (update: T) => Uint8Array,
  stop?: () => void,
): Response {
  return eventStream(updates, frameOf, { failure: (error) => frame('failure', explained(error)), stop })
}

/** A chat's followers share their updates, and so each is encoded once. */
const encoded = new WeakMap<Update, Uint8Array>()

export function updateFrame(update: Update): Uint8Array {
  if (!encoded.has(update)) encoded.set(update, encode(update))
  return encoded.get(update)!
}

function encode(update: Update): Uint8Array {
  switch (update.type) {
    case 'snapshot': {
      const bytes = frame('snapshot', update.snapshot, update.snapshot.cursor)
      // The host keeps the update until a slow client has taken its last byte. Only this follower has it.
      update.snapshot.items = []
      return bytes
    }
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
