import { type ChatEntry, type ChatEvent, type ChatView, initialState } from '@inkfirst/core'
import { checked, entriesFrom, isTakenBack, liveRanges, placeOf, type Settings } from '@inkfirst/core/internal'
import { Draft } from './decide/draft.ts'
import { revokeAll } from './decide/grants.ts'
import { settle } from './decide/settle.ts'
import { itemAt } from './lines.ts'

/** The `uuid` of the last message before an item, where the chain goes on after a rewind. */
export async function messageBefore(view: ChatView, item: number): Promise<string | null> {
  await itemAt(view, item)
  for (const range of liveRanges(view.state, [0, item]).reverse()) {
    const uuid = await lastMessageIn(view, range)
    if (uuid) return uuid
  }
  return null
}

async function lastMessageIn({ reader, state }: ChatView, [from, to]: [number, number]): Promise<string | undefined> {
  for await (const entries of reader.before(to)) {
    for (const entry of entries.map(checked)) {
      if (entry.seq < from) return undefined
      if (isTakenBack(state, placeOf(entry))) continue
      if ((entry.type === 'user' || entry.type === 'assistant') && !entry.isSidechain) return entry.uuid
    }
  }
  return undefined
}

/** What a fork copies: the lines of items and turns. The queue, sessions, totals and the source stay behind. */
const COPIED = new Set<ChatEntry['type']>([
  'user',
  'assistant',
  'reasoning',
  'delta',
  'retraction',
  'notice',
  'turn_start',
  'turn_end',
  'delivery',
  'prompt',
  'answer',
  'compaction',
  'stop',
])

function isCopied(entry: ChatEntry): entry is ChatEvent & { seq: number } {
  return COPIED.has(entry.type) || entry.type.startsWith('app.')
}

/** The lines of a new chat that has this one's items before `before`. */
export async function* forkEvents(view: ChatView, before: number, settings: Settings): AsyncGenerator<ChatEvent> {
  const draft = new Draft(initialState)
  const places = new Map<number, number>()
  draft.add({ type: 'settings', ...settings })
  for await (const entries of entriesFrom(view, 0)) {
    for (const entry of entries) {
      const place = placeOf(entry)
      if (place >= before || isTakenBack(view.state, place) || !isCopied(entry)) continue
      if (!places.has(place) && (entry.type === 'delta' || entry.type === 'user' || place === entry.seq)) {
        places.set(place, draft.state.seq + 1)
      }
      draft.add(moved(entry, places, draft.state.last))
      if (entry.type === 'turn_end') draft.seal()
    }
    yield* draft.take()
    if (entries.at(-1)!.seq >= before && draft.state.open.length === 0) break
  }
  settle(draft, { outcome: draft.state.open.length ? 'interrupted' : 'done' })
  // The copied answers gave their grants in the other chat.
  revokeAll(draft)
  yield* draft.take()
}

function moved(
  { seq: _seq, ...event }: ChatEvent & { seq: number },
  places: Map<number, number>,
  last: string | null,
): ChatEvent {
  const line: Record<string, unknown> = event
  // An item whose first line was lost has no place in the copy. Its last line then starts it, and others name nothing.
  const orElse = event.type === 'assistant' || event.type === 'reasoning' ? undefined : 0
  if (typeof line.item === 'number') line.item = places.get(line.item) ?? orElse
  for (const field of ['parent', 'withdrawn'])
    if (typeof line[field] === 'number') line[field] = places.get(line[field]) ?? 0
  if ('parentUuid' in line && !line.isSidechain) line.parentUuid = last
  delete line.session
  return event as ChatEvent
}
