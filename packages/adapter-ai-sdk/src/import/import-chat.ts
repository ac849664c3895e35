import { Fields, hasCode, type ImportEvent, InkfirstError, parseInput } from '@inkfirst/core'
import type { CreateInput, ScopedHost } from '@inkfirst/host'
import { isDeepEqualData, type ToolSet, type UIMessage } from 'ai'
import { z } from 'zod'
import { messageIdOf, UserPart } from '../protocol.ts'
import { messageOf } from '../route/user-parts.ts'
import { unless } from '../unless.ts'
import { replyEvents } from './reply-events.ts'

type Time = Date | string | number
type StoredMessage = UIMessage & { createdAt?: Time }

/** The SDK's own validation refuses some messages that the SDK makes. The host checks each part's fields as it writes them. */
const Message = z.object({
  id: z.string().min(1),
  role: z.enum(['user', 'assistant']),
  parts: z.array(
    z.union([
      z.object({ type: z.enum(['text', 'reasoning']), text: z.string() }),
      z.object({ type: z.string().regex(/^(?:tool-.*|dynamic-tool)$/), toolCallId: z.string(), state: z.string() }),
      z.object({
        type: z
          .string()
          .regex(/^(?:data-.*|(?:reasoning-)?file|source-(?:url|document)|step-start|custom|steering-message)$/),
      }),
    ]),
  ),
})

export interface StoredChat extends CreateInput {
  id: string
  /** A message's date is its `createdAt` or its `metadata.createdAt`, and else that of the message before it. */
  messages: StoredMessage[]
  /** The date of a first message that has none. Default: now. */
  createdAt?: Time
  /** For their `toModelOutput`. */
  tools?: ToolSet
}

/**
 * Makes a chat from `UIMessage`s that were stored elsewhere. If it was imported before, nothing changes.
 *
 * @example
 * await importChat(host, { id: row.id, agent: 'agent', metadata: { owner: row.userId }, messages: row.messages })
 */
export async function importChat(
  host: Pick<ScopedHost, 'createFrom' | 'read'>,
  stored: StoredChat,
): Promise<{ created: boolean }> {
  const { messages, createdAt: _createdAt, tools: _tools, ...chat } = stored
  check(messages)
  try {
    await host.createFrom(chat, eventsOf(stored))
    return { created: true }
  } catch (error) {
    if (hasCode(error, 'already_exists') && (await isImported(host, stored).catch(unless('not_found'))))
      return { created: false }
    throw error
  }
}

function check(messages: StoredMessage[]): void {
  parseInput(z.array(Message), messages, 'messages')
  if (new Set(messages.map(({ id }) => id)).size < messages.length)
    throw new InkfirstError('invalid_input', 'Each message needs an id of its own')
}

async function* eventsOf({ messages, createdAt, tools }: StoredChat): AsyncGenerator<ImportEvent> {
  let timestamp = timestampOf(createdAt)
  for (const message of messages) {
    const metadata = Fields.safeParse(message.metadata).data
    timestamp = timestampOf(message.createdAt) ?? timestampOf(metadata?.createdAt) ?? timestamp
    if (message.role === 'assistant') yield* replyEvents(message, timestamp, tools)
    else {
      const parts = parseInput(z.array(UserPart), message.parts, `parts of the message "${message.id}"`)
      yield { type: 'user', send: message.id, ...messageOf(parts), metadata, timestamp }
    }
  }
}

function timestampOf(time: unknown): string | undefined {
  return z.union([z.date(), z.string(), z.number()]).pipe(z.coerce.date()).safeParse(time).data?.toISOString()
}

/** Whether the chat with this id has this owner and begins with this message. Taking another for it would lose the import. */
async function isImported(
  host: Pick<ScopedHost, 'read'>,
  { id, messages, metadata = {} }: StoredChat,
): Promise<boolean> {
  const {
    items: [first],
    state,
  } = await host.read(id, { around: 0, limit: 1, layout: true })
  const firstId =
    first?.kind === 'part' && first.part.type === 'reply'
      ? first.part.id
      : first?.kind === 'user'
        ? messageIdOf(first.send ?? '')
        : undefined
  const hasOwner = Object.entries(metadata).every(([name, value]) =>
    isDeepEqualData(state.settings.metadata?.[name], value),
  )
  return hasOwner && (messages.length === 0 || firstId === messages[0]!.id)
}
