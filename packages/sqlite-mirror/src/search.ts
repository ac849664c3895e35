import { setImmediate } from 'node:timers/promises'
import type { ChatFilter, Hit } from '@inkfirst/core'
import { clause, type Condition, conditions, values } from './conditions.ts'
import type { Connection } from './connection.ts'
import { searchedText, type StoredItem } from './item-text.ts'
import type { MirrorFile } from './mirror-file.ts'
import { snippetOf } from './snippet.ts'
import { matchAll, type Term } from './words.ts'

interface PieceMatch {
  key: number
  chat: string
  id: number
  piece: number
}

/** Items that are not long, the best first. */
export function searchWhole(db: Connection, terms: Term[], filter: ChatFilter, limit: number): Hit[] {
  const filters = conditions(filter, 'items.time')
  const where = [['words MATCH ?', matchAll(terms)] as [string, string], ...filters]
  const joins = filters.length
    ? 'CROSS JOIN items ON items.key = words.rowid CROSS JOIN chats ON chats.id = items.chat'
    : ''
  const best = `SELECT words.rowid AS key, bm25(words, 1, 0.3, 0.3) AS score FROM words ${joins} WHERE ${clause(where)} ORDER BY score, 1 DESC LIMIT ?`
  const sql = `SELECT chat, id, name, input, text FROM (${best}) AS best CROSS JOIN items USING (key) ORDER BY score, key DESC`
  const rows = db.sql<StoredItem & { chat: string; id: number }>(sql).all(values(where), limit)
  return rows.map((row) => ({ chat: row.chat, item: row.id, snippet: snippetOf(searchedText(row), terms) }))
}

/** Long items, the newest first. Each term may be in another of an item's pieces. */
export async function searchPieces(file: MirrorFile, terms: Term[], filter: ChatFilter, limit: number): Promise<Hit[]> {
  let found: PieceMatch[] | undefined
  for (const term of terms) {
    // A term may occur millions of times, so this yields to writes and other searches after each term.
    if (found) await setImmediate()
    const matches = file.use((db) => piecesWith(db, term, filter))
    const keys = new Set(matches.map(({ key }) => key))
    found = found?.filter(({ key }) => keys.has(key)) ?? matches
    if (found.length === 0) break
  }
  return (found ?? []).slice(0, limit).map(({ chat, id, piece }) => {
    const text = file.use((db) => db.sql<string>('SELECT text FROM pieces WHERE key = ?').pluck().get(piece))
    return { chat, item: id, snippet: snippetOf(text ?? '', terms) }
  })
}

/** Each item's first piece that has the term. */
function piecesWith(db: Connection, term: Term, filter: ChatFilter): PieceMatch[] {
  const where: Condition[] = [['piece_words MATCH ?', matchAll([term])], ...conditions(filter, 'items.time')]
  const sql = `SELECT items.key, chat, items.id, min(pieces.key) AS piece FROM piece_words
    CROSS JOIN pieces ON pieces.key = piece_words.rowid
    CROSS JOIN items ON items.key = pieces.item
    CROSS JOIN chats ON chats.id = items.chat
    WHERE ${clause(where)} GROUP BY 1 ORDER BY 1 DESC`
  return db.sql<PieceMatch>(sql).all(values(where))
}
