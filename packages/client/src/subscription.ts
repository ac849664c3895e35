import type { Cursor, ErrorInfo, Snapshot, Update } from '@inkfirst/core'
import type { HostEvent } from '@inkfirst/host'

/** One chat from a cursor, or with no `id`, the host's events. */
export interface Topic {
  id?: string
  after?: Cursor
}

/** `live` says that a chat has caught up. After a `failure` of the chat or of the connection, it is tried again. */
export type Notice =
  Update | { type: 'live' } | { type: 'failure'; error: ErrorInfo } | { type: 'host'; event: HostEvent }

export type Listener = (notice: Notice) => void

/** A connection of the client's own, or one that its browser's tabs share. */
export interface Subscriptions {
  /** Returns the function that unsubscribes. */
  subscribe(topic: Topic, listener: Listener): () => void
}

/** The end of a failure leaves no line, so a failed chat must start again from a snapshot. */
export function cursorOf(snapshot?: Snapshot): Cursor | undefined {
  return snapshot?.error ? undefined : snapshot?.cursor
}

/** Where a subscription goes on after this notice, if it has to connect again. */
export function topicAfter(topic: Topic, notice: Notice): Topic {
  if (notice.type === 'snapshot') return { ...topic, after: cursorOf(notice.snapshot) }
  return notice.type === 'entries' ? { ...topic, after: notice.cursor } : topic
}
