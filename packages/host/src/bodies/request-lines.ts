import { type ChatEntry, type ChatView, validateEntry } from '@inkfirst/core'
import { isTakenBack, type KeptBody, messageTime } from '@inkfirst/core/internal'
import { backTo, entryAt } from '../read/entries.ts'

const UNREADABLE = 'What was sent with the message could not be read from the journal. Send it again.'

/** The body in the `request` line at `seq`. It throws if that is damaged, because a turn must not run on a wrong body. */
export async function bodyAt(view: ChatView, seq: number): Promise<KeptBody> {
  const entry = await entryAt(view, seq)
  if (entry?.type !== 'request') throw new Error(UNREADABLE)
  return entry
}

/** What the journal has of an earlier send's body. The ticket stays behind, so a credential serves only its own message. */
export async function bodyOfSend(view: ChatView, send: string): Promise<KeptBody | undefined> {
  for await (const entry of backTo(0, view)) {
    if ((entry.type !== 'user' && entry.type !== 'queued') || entry.send !== send) continue
    if (entry.request === undefined) return undefined
    const { body, masked } = await bodyAt(view, entry.request)
    return { body, masked }
  }
  return undefined
}

/** The message of the latest turn, or of the interrupted turn that this one goes on with. A goal's turn has none. */
export async function turnMessage(view: ChatView): Promise<(ChatEntry & { type: 'user' }) | undefined> {
  for await (const entries of view.reader.before((view.state.turn ?? 0) + 0.5)) {
    for (const entry of entries.map(validateEntry)) {
      // The message may be the line that is lost, and an earlier one may be another person's.
      if (entry.type === 'damage' && entry.missing > 0) throw new Error(UNREADABLE)
      if (entry.type === 'turn_end' && entry.outcome !== 'interrupted') return undefined
      const isTyped = entry.type === 'user' && !entry.isSidechain && !entry.steered && messageTime(entry) !== undefined
      if (isTyped && !isTakenBack(view.state, entry.seq)) return entry
    }
  }
  return undefined
}
