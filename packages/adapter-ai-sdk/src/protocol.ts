import type { Answer, Checklist, Data, ErrorInfo, Fields, Item, ItemOf, Question } from '@inkfirst/core'
import type { FinishReason, UIDataTypes, UIMessage, UITools } from 'ai'
import { z } from 'zod'

// What the route and its transport say to each other.

/** A `UIMessage` with what Inkfirst adds to it. It takes the same type arguments. */
export type ChatMessage<
  METADATA = Fields,
  DATA extends UIDataTypes = Record<never, never>,
  TOOLS extends UITools = UITools,
> = UIMessage<
  METADATA & {
    /** How far a user's message got. `failed` means that the journal lacks it. */
    delivery?: ItemOf<'user'>['delivery'] | 'waiting' | 'paused' | 'doubtful' | 'failed'
    /** Set on the last reply if its turn was interrupted, so that `continue` can go on with it. */
    interrupted?: boolean
    /** Set on the first message that is loaded, if `loadOlder` would bring more. */
    older?: boolean
  },
  DATA & {
    notice: Pick<ItemOf<'notice'>, 'reason' | 'text'>
    checklist: Checklist
    question: { id: string; questions: Question[]; open: boolean; answer?: Answer }
  },
  TOOLS
>

export interface LoadedChat {
  messages: ChatMessage[]
  /** The send whose reply is under way. */
  running?: string
  /** Why the journal failed. */
  error?: ErrorInfo
}

/** Which of a chat's turns to load. Places are the ids of items. By default they are the newest. */
export const PageRequest = z.object({
  /** Turns are loaded whole, until there are this many messages. */
  limit: z.union([z.literal('Infinity').transform(Number), z.coerce.number().min(1)]).default(50),
  /** Only the turns before this place. */
  before: z.coerce.number().optional(),
  /** Only the turns that changed since the page whose `settled` this is. */
  since: z.coerce.number().optional(),
})
export type PageRequest = z.infer<typeof PageRequest>

export interface ChatPage extends LoadedChat {
  /** The place of each message's turn. The messages that wait come last, and have none. */
  places: number[]
  /** What the client has before this place is still right. */
  from: number
  /** Whether the chat has turns before these. */
  older: boolean
  settled: number
  seq: number
}

/** The start of a file's URL if the route serves it. The transport puts the route's own URL before it. */
export const FILE_LINK = '?file='

/** What a user can send. Any other field of a part is kept with it. */
export const UserPart = z.union([
  z.looseObject({ type: z.literal('text'), text: z.string() }),
  z.looseObject({
    type: z.literal('file'),
    url: z.string(),
    mediaType: z.string().optional(),
    filename: z.string().optional(),
  }),
  z.looseObject({ type: z.templateLiteral(['data-', z.string()]) }),
])
export type UserPart = z.infer<typeof UserPart>

const body = z.record(z.string(), z.unknown()).optional()

export const Send = z.object({
  action: z.enum(['send', 'edit', 'regenerate']),
  /** A retry has the same id. */
  id: z.string(),
  parts: z.array(UserPart),
  metadata: z.record(z.string(), z.unknown()).optional(),
  body,
  steer: z.boolean().optional(),
})
export type Send = z.infer<typeof Send>

/** What a browser tool gave. Some providers reuse their calls' ids, so a client also names the call's item if it can. */
export const CallResult = z.object({
  action: z.literal('result'),
  toolCallId: z.string(),
  item: z.number().optional(),
  output: z.unknown().optional(),
  errorText: z.string().optional(),
  body,
})
export type CallResult = z.infer<typeof CallResult>

export const Action = z.discriminatedUnion('action', [
  Send,
  CallResult,
  z.object({ action: z.literal('stop'), turn: z.number().optional() }),
  z.object({ action: z.literal('continue') }),
  // The host validates the answer.
  z.object({ action: z.literal('answer'), prompt: z.number(), answer: z.custom<Answer>(), body }),
])
export type Action = z.infer<typeof Action>

/** A reply's stream. Each connection begins with all its `items`, so a lost one costs nothing. */
export type Frame =
  | { type: 'items'; items: Item[] }
  | { type: 'item'; item: Item }
  | { type: 'delta'; item: number; text: string }
  | ({ type: 'transient'; seq: number } & Data)
  /** The message waits, and the reply to this other send is under way. */
  | { type: 'behind'; send: string }
  /** The turn only waits for an approval, an answer or a browser tool. */
  | { type: 'parked' }
  | { type: 'end'; error?: string; finishReason?: FinishReason }

/** An edited or regenerated message keeps its id in `useChat`, and is a new send to the host. */
export function resendId(message: string, attempt: string): string {
  return `${message}~again~${attempt}`
}

export function messageIdOf(send: string): string {
  return send.replace(/~again~\w+$/, '')
}

export function replyIdOf(send: string): string {
  return `${send}~reply`
}
