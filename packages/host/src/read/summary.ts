import { type ChatState, chatTitle, type ErrorInfo, type Fields, type Status, statusOf } from '@inkfirst/core'
import { publicError } from '@inkfirst/core/internal'

/** What a list says of a chat. */
export interface ChatSummary {
  id: string
  title: string
  status: Status
  error?: ErrorInfo
  agent?: string
  cwd?: string
  archived?: boolean
  metadata?: Fields
  /** The time of its last message, in milliseconds since 1970. A chat with no message has the time of its last change. */
  modified: number
  /** A provider's chat that has no journal yet. */
  old?: boolean
}

/** `changed` is when the journal last changed. */
export function summaryOf(id: string, state: ChatState, changed: number, failure?: Error): ChatSummary {
  const { agent, cwd, archived, metadata } = state.settings
  const [status, error] = failure ? (['failed', publicError(failure)] as const) : [statusOf(state)]
  const modified = Math.floor(Date.parse(state.lastMessageAt ?? '') || changed)
  return { id, title: chatTitle(state), status, error, agent, cwd, archived, metadata, modified }
}
