import type { Answer } from '@inkfirst/core'
import { type BaseChat, type ConnectOptions, Link } from './link.ts'

export interface Connection {
  /** Answers a question, or an approval with more than yes or no. */
  answer: (prompt: string, answer: Answer) => Promise<void>
  /** Goes on with a reply whose `metadata.interrupted` is set, and resolves when that ends. A second call does no more. */
  continue: () => Promise<void>
  /** Stops listening, and leaves the turn running. */
  disconnect: () => void
}

/**
 * A `Chat` for `useChat({ chat, resume: true })` that shows what the journal holds. A transport alone can't do that: it
 * can neither set messages, nor tell `stop()` from an unmount.
 */
export function connectChat<C extends { id: string; messages: unknown[] }>(
  Chat: new (init: never) => C,
  options: ConnectOptions = {},
): C & Connection {
  // `@ai-sdk/react` often brings its own copy of `ai`, and the types of two copies never match.
  const link = new Link(options, (init) => new Chat(init as never) as C & BaseChat)
  const { chat, transport } = link
  const answer: Connection['answer'] = (prompt, given) => link.answer(prompt, given)
  const overrides: Connection & Partial<BaseChat> = {
    answer,
    continue: () => link.continue(),
    disconnect: () => link.disconnect(),
    resumeStream: () => link.resume(),
    // The reply's stream then ends by itself, with all that the journal kept.
    stop: () => transport.stop(chat.id),
    addToolApprovalResponse: ({ id, approved, reason }) =>
      answer(id, approved ? { decision: 'allow' } : { decision: 'deny', reason }),
  }
  return Object.assign(chat, overrides)
}
