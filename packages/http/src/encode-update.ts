import type { Update } from '@inkfirst/core'
import { encodeEvent } from './sse.ts'

/** A chat's followers are given the same update objects, so each is encoded only once. */
const encoded = new WeakMap<Update, Uint8Array>()

export function encodeUpdate(update: Update): Uint8Array {
  if (!encoded.has(update)) encoded.set(update, encode(update))
  return encoded.get(update)!
}

function encode(update: Update): Uint8Array {
  const event = update.type
  switch (update.type) {
    case 'snapshot': {
      const bytes = encodeEvent({ event, id: update.snapshot.cursor, data: update.snapshot })
      // The update stays in memory until a slow client has read its last byte. No other follower shares a snapshot.
      update.snapshot.items = []
      return bytes
    }
    case 'entries':
      return encodeEvent({ event, id: update.cursor, data: update.entries })
    case 'hint':
      return encodeEvent({ event, data: update.hint })
    case 'deleted':
      return encodeEvent({ event, data: {} })
  }
}
