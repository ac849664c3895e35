import { attachmentsOf, textContent, textOf } from './content.ts'
import { bodyOf, type ChatEntry } from './events.ts'
import type { Item } from './item.ts'

// A tool's output is stored whole. Readers are sent its start and its `fullLength`, and can ask for the item.

const PREVIEW_LENGTH = 16 * 1024

function start(text: string): string {
  return text.slice(0, PREVIEW_LENGTH).replace(/[\ud800-\udbff]$/, '')
}

export function previewItem(item: Item): Item {
  if (item.kind !== 'tool' || item.text.length <= PREVIEW_LENGTH) return item
  return { ...item, text: start(item.text), fullLength: item.text.length }
}

export function previewEntry(entry: ChatEntry): ChatEntry {
  if (entry.type !== 'user') return entry
  const body = bodyOf(entry)
  if (Array.isArray(body)) return entry
  const text = textOf(body.content)
  if (text.length <= PREVIEW_LENGTH) return entry
  const content = [...textContent(start(text)), ...(attachmentsOf(body.content) ?? [])]
  return { ...entry, fullLength: text.length, message: { role: 'user', content: [{ ...body, content }] } }
}
