import { attachmentsOf } from '../../schema/content.ts'
import { type ChatEntry, contentOf } from '../../schema/events.ts'
import { limitsOf } from './options.ts'
import { saveIfDue } from './outline.ts'
import { recall } from './recall.ts'
import { type SessionJournal, targetOf } from './session-history.ts'

/** After a turn with fewer bytes of attachments than this, there is no check for whether an outline is due. */
const HEAVY_TURN = 1024 * 1024

/**
 * Keeps a chat's outline up to date while an agent with a session of its own never asks for the history. Otherwise the
 * first rebuild of that session would read every attachment in the chat. Give the result each released entry.
 */
export function outliner(journal: SessionJournal): (entry: ChatEntry) => void {
  let bytes = 0
  return (entry) => {
    if (entry.type === 'history_outline') bytes = 0
    for (const { source } of attachmentsOf(contentOf(entry)) ?? []) bytes += source.data.length
    if (entry.type !== 'turn_end' || bytes < HEAVY_TURN) return
    bytes = 0
    // An outline only saves time, so a read that fails is left for the history to report.
    save(journal).catch(() => {})
  }
}

async function save(journal: SessionJournal): Promise<void> {
  const view = await journal.view()
  const { outline } = await recall(view, { target: targetOf(view.state), tokens: limitsOf().tokens })
  const line = saveIfDue(outline)
  if (line) journal.write([line])
}
