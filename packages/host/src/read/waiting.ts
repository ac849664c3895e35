import type { ChatView, Content } from '@inkfirst/core'
import type { Waiting } from '@inkfirst/core/internal'
import { entryAt } from './entries.ts'

/** A waiting message's whole content. Undefined if the line that held it is damaged. */
export async function wholeContent(view: ChatView, { content, stored }: Waiting): Promise<Content | undefined> {
  if (!stored) return content
  const entry = await entryAt(view, stored.seq)
  return entry?.type === 'queued' || entry?.type === 'queue_edit' ? entry.content : undefined
}

/** What can be given back of a waiting message: all of it, or after damage the text that the state has. */
export async function salvagedContent(view: ChatView, message: Waiting): Promise<Content> {
  return (await wholeContent(view, message)) ?? message.content.filter(({ type }) => type === 'text')
}
