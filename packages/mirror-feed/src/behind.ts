import { hasCode, type LogReader, type Mirror, type Store } from '@inkfirst/core'
import { hasDiverged, type Mark, parseMark } from './mark.ts'
import type { Marks } from './marks.ts'
import type { Projection } from './projection.ts'
import { lastLine } from './replay.ts'

/** A chat of which the mirror lacks something, and the mirror's cursor for it. */
export interface Behind {
  chat: string
  cursor?: string
  isDeleted?: boolean
}

export type FindBehind = (chats: string[]) => Promise<Behind[]>

/** Gives a function that compares chats with a mirror. It writes and syncs nothing. */
export function behindFinder(store: Store, mirror: Mirror, projection: Projection, marks: Marks): FindBehind {
  async function compare(chat: string, cursor: string | undefined): Promise<Behind[]> {
    const reader = store.read(chat)
    const [last, mark] = [await lastLine(reader), parseMark(projection, cursor)]
    if (!last) return cursor === undefined ? [] : [{ chat, cursor, isDeleted: true }]
    if (mark && !(await hasNews(projection, reader, mark, last.cursor))) return []
    return mirror.detached && (await projection.isInTurn?.(reader)) ? [] : [{ chat, cursor }]
  }

  return async (chats) => {
    const cursors = await marks.read(chats)
    // A journal that can't be read counts as behind, so that the process which copies it reports why.
    const comparisons = chats.map((chat) => compare(chat, cursors.get(chat)).catch(() => [{ chat }]))
    return (await Promise.all(comparisons)).flat()
  }
}

async function hasNews(projection: Projection, reader: LogReader, mark: Mark, last: string): Promise<boolean> {
  const { isUrgent = () => true } = projection
  try {
    if (mark.cursor !== last)
      for await (const { entries } of reader.after(mark.cursor, last, projection))
        if (entries.some(isUrgent)) return true
  } catch (error) {
    if (hasCode(error, 'stale_cursor')) return true
    throw error
  }
  return hasDiverged(reader, mark)
}
