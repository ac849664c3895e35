import { type ChatEntry, type ChatEvent, type ChatState, initialState } from '@inkfirst/core'
import { isTakenBack, placeOf, type Settings } from '@inkfirst/core/internal'
import { Draft } from './draft.ts'
import { revokeAll } from './grants.ts'
import { settle } from './settle.ts'

/** What a fork copies: the lines of items and turns. The queue, sessions, totals and the source stay behind. */
const COPIED = new Set<ChatEntry['type']>([
  'user',
  'assistant',
  'reasoning',
  'delta',
  'retraction',
  'notice',
  'part',
  'part_end',
  'turn_start',
  'turn_end',
  'delivery',
  'prompt',
  'tool_prompt',
  'answer',
  'compaction',
  'stop',
])

function isCopied(entry: ChatEntry): entry is ChatEvent & { seq: number } {
  return COPIED.has(entry.type) || entry.type.startsWith('app.')
}

/** Turns a chat's entries into the lines of a new chat that has its items before `before`. */
export class Fork {
  readonly #draft = new Draft(initialState)
  /** Each copied item's id in the source, and in the fork. */
  readonly #places = new Map<number, number>()
  #lastSeq = 0

  constructor(
    private readonly source: ChatState,
    private readonly before: number,
    settings: Settings,
  ) {
    this.#draft.add({ type: 'settings', ...settings })
  }

  /** Whether no later entry belongs to an item that was copied. */
  get isComplete(): boolean {
    return this.#lastSeq >= this.before && this.#draft.state.open.length === 0
  }

  copy(entries: ChatEntry[]): ChatEvent[] {
    const draft = this.#draft
    for (const entry of entries) {
      const place = placeOf(entry)
      this.#lastSeq = entry.seq
      if (place >= this.before || isTakenBack(this.source, place) || !isCopied(entry)) continue
      if (!this.#places.has(place) && (entry.type === 'delta' || entry.type === 'user' || place === entry.seq))
        this.#places.set(place, draft.state.seq + 1)
      draft.add(renumbered(entry, this.#places, draft.state.last))
      if (entry.type === 'turn_end') draft.seal()
    }
    return draft.take()
  }

  end(): ChatEvent[] {
    const draft = this.#draft
    settle(draft, { outcome: draft.state.open.length ? 'interrupted' : 'done', isCopy: true })
    // The copied answers gave their grants in the other chat.
    revokeAll(draft)
    return draft.take()
  }
}

function renumbered(
  { seq: _seq, ...event }: ChatEvent & { seq: number },
  places: Map<number, number>,
  last: string | null,
): ChatEvent {
  const line: Record<string, unknown> = event
  // An item whose first line was lost has no place in the copy. Its last line then starts it, and others name nothing.
  const orElse = ['assistant', 'reasoning', 'part'].includes(event.type) ? undefined : 0
  if (typeof line.item === 'number') line.item = places.get(line.item) ?? orElse
  for (const field of ['parent', 'withdrawn'])
    if (typeof line[field] === 'number') line[field] = places.get(line[field]) ?? 0
  if ('parentUuid' in line && !line.isSidechain) line.parentUuid = last
  delete line.session
  delete line.request
  if (event.type === 'turn_end') delete line.timestamp
  return event as ChatEvent
}
