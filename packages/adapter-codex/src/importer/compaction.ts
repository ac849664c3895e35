import { maybeText } from '@inkfirst/adapter-kit'
import { type AgentEventOf, type Fields, textOf } from '@inkfirst/core'
import { z } from 'zod'
import { withData } from '../provider-data.ts'
import { Message, userEvents } from './user-message.ts'

/** Of the user's messages, about a tenth of the window is kept beside a summary. */
const CHARACTERS_PER_WINDOW_TOKEN = 0.4
export const USUAL_WINDOW = 272_000

const Compacted = z.object({ message: maybeText, replacement_history: z.array(z.unknown()).catch([]) })
const Encrypted = z.object({
  type: z.enum(['compaction', 'compaction_summary', 'context_compaction']),
  id: maybeText,
  encrypted_content: z.string().min(1),
})

/**
 * The event for a `compacted` line. Codex goes on from the user's newest messages and a summary, which is in words or,
 * from OpenAI's own servers, encrypted.
 */
export function compactionOf(payload: Fields, provider: string, window = USUAL_WINDOW): AgentEventOf<'compaction'> {
  const { message, replacement_history: history } = Compacted.parse(payload)
  const event = { type: 'compaction', summary: message || undefined } as const
  const encrypted = history.flatMap((item) => Encrypted.safeParse(item).data ?? [])
  if (!message && encrypted.length === 0) return event
  const typed = history.flatMap(typedIn).filter((text) => text !== message)
  const items = [...newest(typed, window * CHARACTERS_PER_WINDOW_TOKEN).map(userItem), ...encrypted]
  return withData(event, provider, items.length ? { items } : undefined)
}

function typedIn(item: unknown): string[] {
  const message = Message.safeParse(item).data
  if (message?.role !== 'user') return []
  return userEvents(message).flatMap((event) => (event.type === 'user' && !event.kind && textOf(event.content)) || [])
}

function newest(texts: string[], room: number): string[] {
  const kept: string[] = []
  for (const text of texts.toReversed()) {
    kept.push(
      text.length > room ? `${text.slice(0, room).replace(/[\ud800-\udbff]$/, '')}\n[The rest was left out.]` : text,
    )
    room -= text.length
    if (room <= 0) break
  }
  return kept.reverse()
}

function userItem(text: string): object {
  return { type: 'message', role: 'user', content: [{ type: 'input_text', text }] }
}
