import type { Checklist } from '@inkfirst/core'

export function checklistOf(entries: { content: string; status: string }[]): Checklist {
  return entries.map(({ content, status }) => ({
    text: content,
    status: status === 'completed' ? 'done' : status === 'in_progress' ? 'active' : 'pending',
  }))
}
