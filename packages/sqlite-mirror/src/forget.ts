// FTS5 finds a word's page by a key: the start of the first word on that page. Its secure delete overwrites the word but
// keeps the key, which can be most of the word. So such keys are moved on to the next word that is still in the index.
// That changes no lookup, as no word lies between the two.
import type { Connection } from './connection.ts'

type Index = 'words' | 'piece_words'

interface PageKey {
  segid: number
  /** The byte "0", and then the start of a word. */
  term: Buffer
}

const COLUMNS: Record<Index, string[]> = { words: ['said', 'aside', 'parts'], piece_words: ['text', 'parts'] }
/** A word, as the `ascii` tokenizer sees it. */
const WORD = /[a-zA-Z\d\u0080-\uffff]+/g

/** Takes rows out of an index and leaves no trace of their words. The index keeps no text, so it must be told them. */
export function forget(db: Connection, index: Index, rows: Iterable<[key: number, columns: string[]]>): void {
  const names = COLUMNS[index]
  const remove = db.sql(
    `INSERT INTO ${index} (${index}, rowid, ${names.join()}) VALUES ('delete', ?${', ?'.repeat(names.length)})`,
  )
  const words = new Set<string>()
  for (const [key, columns] of rows) {
    remove.run(key, columns)
    for (const text of columns) for (const [word] of text.matchAll(WORD)) words.add(word)
  }
  db.sql(`INSERT INTO ${index} (${index}) VALUES ('flush')`).run()
  for (const key of keysMadeFrom(db, index, [...words])) moveOn(db, index, key)
}

function keysMadeFrom(db: Connection, index: Index, words: string[]): PageKey[] {
  const sql = `WITH RECURSIVE
    segments (id) AS (
      SELECT min(segid) FROM ${index}_idx
      UNION ALL SELECT (SELECT min(segid) FROM ${index}_idx WHERE segid > id) FROM segments WHERE id NOTNULL
    ),
    gone (word) AS MATERIALIZED (SELECT CAST('0' || lower(value) AS BLOB) FROM json_each(?))
    SELECT DISTINCT segid, term FROM (
      SELECT id AS segid, word, (SELECT max(term) FROM ${index}_idx WHERE segid = id AND term <= word) AS term
      FROM segments CROSS JOIN gone
    ) WHERE length(term) > 1 AND substr(word, 1, length(term)) = term`
  return db.sql<PageKey>(sql).all(JSON.stringify(words))
}

function moveOn(db: Connection, index: Index, { segid, term }: PageKey): void {
  const first = (sql: string, ...values: unknown[]): Buffer | undefined =>
    db
      .sql<Buffer>(`${sql} LIMIT 1`)
      .pluck()
      .get(...values)
  const word = first(
    `SELECT CAST('0' || term AS BLOB) FROM ${index}_list WHERE term >= CAST(? AS TEXT)`,
    term.subarray(1),
  )
  const firstDifference = term.findIndex((byte, n) => byte !== word?.[n])
  if (firstDifference < 0) return
  const nextKey = first(`SELECT term FROM ${index}_idx WHERE segid = ? AND term > ? ORDER BY term`, segid, term)
  const hasWordsLeft = word && (!nextKey || word.compare(nextKey) < 0)
  const where = 'WHERE segid = ? AND term = ?'
  // SQLite guards the tables of an index against writes from outside.
  db.db.unsafeMode(true)
  try {
    if (hasWordsLeft)
      db.sql(`UPDATE ${index}_idx SET term = ? ${where}`).run(word.subarray(0, firstDifference + 1), segid, term)
    else db.sql(`DELETE FROM ${index}_idx ${where}`).run(segid, term)
  } finally {
    db.db.unsafeMode(false)
  }
}
