import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { createFeed } from '@inkfirst/mirror-feed'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import Sqlite from 'better-sqlite3'
import { createCorpus, word } from './corpus.ts'
import { deltaLatency } from './latency.ts'
import { compare, scratch, timed } from './measure.ts'

const FILE = 'mirror.sqlite'

export async function benchMirrors(): Promise<void> {
  const { folder: data, remove } = scratch()
  const chats = join(data, 'chats')
  try {
    await createCorpus(jsonlStore(chats))
    await rebuild(chats, data)
    const contenders = {
      'bare bulk insert': bareInsert(join(data, FILE)),
      'feed from the journals': (folder: string) => rebuild(chats, folder),
    }
    await compare('Rebuilding SQLite with 100,000 messages', contenders, { rounds: 5, warmUps: 0 })

    const mirror = sqliteMirror(join(data, FILE))
    for (const rank of [10_000, 1000, 100, 3]) {
      const text = word(rank)
      const grep = async (): Promise<Buffer> =>
        execFileSync('grep', ['-rciF', text, chats], { env: { ...process.env, LC_ALL: 'C' } })
      const searches = { search: () => timed(() => mirror.search({ text })), grep: () => timed(grep) }
      const count = new Sqlite(join(data, FILE)).prepare('SELECT count(*) FROM words(?)').pluck().get(text) as number
      await compare(`The best 20 of ${count} messages that have a word`, searches, { rounds: 9, warmUps: 1 })
    }
    await mirror.close()
    await deltaLatency(data)
  } finally {
    remove()
  }
}

function rebuild(chats: string, folder: string): Promise<number> {
  return timed(async () => {
    const feed = createFeed({ store: jsonlStore(chats), mirrors: { sqlite: sqliteMirror(join(folder, FILE)) } })
    await feed.caughtUp()
    await feed.close()
  })
}

/** The limit: the same rows and index, from memory, in one transaction. */
function bareInsert(built: string): (folder: string) => Promise<number> {
  const source = new Sqlite(built)
  const tables = ['chats', 'turns', 'items'].map((name) => ({
    name,
    rows: source.prepare<[], unknown[]>(`SELECT * FROM ${name}`).raw().all(),
  }))
  source.close()
  return async (folder) => {
    const empty = sqliteMirror(join(folder, FILE))
    await empty.cursors()
    await empty.close()
    return timed(async () => {
      const db = new Sqlite(join(folder, FILE)).exec('PRAGMA synchronous = NORMAL; BEGIN')
      for (const { name, rows } of tables) {
        const insert = db.prepare(`INSERT INTO ${name} VALUES (${rows[0]!.map(() => '?').join()})`)
        for (const row of rows) insert.run(row)
      }
      const index = db.prepare('INSERT INTO words (rowid, said) VALUES (?, ?)')
      for (const row of tables[2]!.rows) index.run(row[0], row.at(-1))
      db.exec('COMMIT').close()
    })
  }
}
