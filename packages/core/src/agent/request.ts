import type { Fields } from '../schema/content.ts'

/** Whom a turn serves, and what was sent with its message. */
export interface TurnRequest {
  /** Its `metadata` has the scope of the caller who made it, which no client can change. */
  chat: { id: string; metadata: Fields }
  /** The message that began the turn. A client chooses both of these. A turn that only a goal began has no `id`. */
  message: { id?: string; metadata: Fields }
  /** The `body` that was sent with the message, or `{}`. A client chooses it. */
  body: Fields
  /**
   * The fields of `body` that were not journalled whole and that no host holds any more. Each lost value reads
   * `[secret: NAME]`, so that a provider refuses it and does not fall back on the server's own key.
   */
  lost: string[]
}

/** A request with no message and no body. */
export function plainRequest(id: string, metadata: Fields = {}): TurnRequest {
  return { chat: { id, metadata }, message: { metadata: {} }, body: {}, lost: [] }
}
