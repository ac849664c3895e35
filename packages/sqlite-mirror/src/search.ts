import { setImmediate } from 'node:timers/promises'
import type { ChatFilter } from '@inkfirst/core'
import {
  type Candidate,
  endsInPrefix,
  searchedText,
  snippetOf,
  type StoredText,
  type Term,
} from '@inkfirst/core/mirror-kit'
import { clause, type Condition, conditions, values } from './conditions.ts'
import type { Connection } from './connection.ts'
import type { MirrorFile } from './mirror-file.ts'

interface PieceMatch {
  key: number
  chat: string
  id: number
  cursor: string
  piece: number
}

/** Items that are not long, the best first. */
export function searchWhole(db: Connection, terms: Term[], filter: ChatFilter, limit: number): Candidate[] {
  const filters = conditions(filter, 'items.time')
  const where = [['words MATCH ?', matchAll(terms)] as [string, string], ...filters]
  const joins = filters.length
    ? 'CROSS JOIN items ON items.key = words.rowid CROSS JOIN chats ON chats.id = items.chat'
    : ''
  const best = `SELECT words.rowid AS key, bm25(words, 1, 0.3, 0.3) AS score FROM words ${joins} WHERE ${clause(where)} ORDER BY score, 1 DESC LIMIT ?`
  const sql = `SELECT chat, items.id, cursor, name, input, text FROM (${best}) AS best
    CROSS JOIN items USING (key) CROSS JOIN chats ON chats.id = items.chat ORDER BY score, key DESC`
  const rows = db.sql<StoredText & { chat: string; id: number; cursor: string }>(sql).all(values(where), limit)
  return rows.map((row) => ({
    chat: row.chat,
    item: row.id,
    cursor: row.cursor,
    snippet: snippetOf(searchedText(row), terms),
  }))
}

/** Long items, the newest first. Each term may be in another of an item's pieces. */
export async function searchPieces(
  file: MirrorFile,
  terms: Term[],
  filter: ChatFilter,
  limit: number,
): Promise<Candidate[]> {
  let found: PieceMatch[] | undefined
  for (const term of terms) {
    // A term may occur millions of times, so this yields to writes and other searches after each term.
    if (found) await setImmediate()
    const matches = file.use((db) => piecesWith(db, term, filter))
    const keys = new Set(matches.map(({ key }) => key))
    found = found?.filter(({ key }) => keys.has(key)) ?? matches
    if (found.length === 0) break
  }
  return (found ?? []).slice(0, limit).map(({ chat, id, cursor, piece }) => {
    const text = file.use((db) => db.sql<string>('SELECT text FROM pieces WHERE key = ?').pluck().get(piece))
    return { chat, item: id, cursor, snippet: snippetOf(text ?? '', terms) }
  })
}

/** Each item's first piece that has the term. */
function piecesWith(db: Connection, term: Term, filter: ChatFilter): PieceMatch[] {
  const where: Condition[] = [['piece_words MATCH ?', matchAll([term])], ...conditions(filter, 'items.time')]
  const sql = `SELECT items.key, chat, items.id, cursor, min(pieces.key) AS piece FROM piece_words
    CROSS JOIN pieces ON pieces.key = piece_words.rowid
    CROSS JOIN items ON items.key = pieces.item
    CROSS JOIN chats ON chats.id = items.chat
    WHERE ${clause(where)} GROUP BY 1 ORDER BY 1 DESC`
  return db.sql<PieceMatch>(sql).all(values(where))
}

/** An FTS5 query that needs every term. */
function matchAll(terms: Term[]): string {
  const phrases = (term: Term): string[] =>
    term.spellings.map((words) => `"${words.join(' ')}"${endsInPrefix(words, term) ? '*' : ''}`)
  return terms.map((term) => `(${phrases(term).join(' OR ')})`).join(' AND ')
}
