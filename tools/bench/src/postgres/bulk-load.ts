import { generatorAgent } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { createFeed } from '@inkfirst/mirror-feed'
import { postgresMirror } from '@inkfirst/postgres-mirror'
import { postgresStore } from '@inkfirst/postgres-store'
import { type Postgres, query } from './servers.ts'

// A host writes one chat for each measured user, and SQL copies their rows. Chat n is a copy of chat n % USERS, and belongs to
// user n % (all users), so that a user's chats are spread over the whole of each table.

/** The users that are measured. The journals of the others' chats name the wrong owner, and only the indexes the right one. */
export const USERS = 10
export const CHATS_PER_USER = 100
/** Every chat has this word, so an index of words alone would not narrow a search. */
export const WORD = 'journal'

const ID_LENGTH = 8
export const chatId = (n: number): string => String(n).padStart(ID_LENGTH, '0')

/** Which chat a table's row is of, and the SQL for each column in which a copy differs. */
type Copy = [table: string, original: string, differences: Record<string, string>]

export async function loadChats({ url, adminUrl }: Postgres, count: number): Promise<void> {
  await writeOriginals(url)
  const user = `n % ${count / CHATS_PER_USER}`
  const id = `lpad(n::text, ${ID_LENGTH}, '0')`
  const log = 'n + 1'
  /** The value that only one original has stands for its owner. */
  const perUser = (table: string, column: string, other: string): string =>
    `case when ${user} < ${USERS} or ${column} in (select ${column} from ${table} group by 1 having count(*) > 1)
      then ${column} else ${other} end`
  const copyAll = (schema: string, copies: Copy[]): Promise<void> => copyRows(adminUrl, schema, copies, count)
  await Promise.all([
    copyAll('inkfirst', [
      ['logs', 'key - 1', { key: log, id }],
      ['chunks', 'log - 1', { log }],
      ['described', 'log - 1', { log }],
      ['index_keys', 'log - 1', { log, id, hash: perUser('index_keys', 'hash', `hashint8extended(${user}, 0)`) }],
    ]),
    copyAll('inkfirst_mirror', [
      ['chats', 'id::int', { id }],
      ['scopes', 'chat::int', { chat: id, scope: perUser('scopes', 'scope', `md5((${user})::text)`) }],
      ['items', 'chat::int', { chat: id }],
      ['pieces', 'chat::int', { chat: id }],
    ]),
  ])
}

/** One after another, so that chat n has the key n + 1. */
async function writeOriginals(url: string): Promise<void> {
  const agent = generatorAgent('Bench', async function* () {
    yield `Each line is in the ${WORD} before anyone sees it.`
  })
  const [store, mirror] = [postgresStore({ url }), postgresMirror({ url })]
  const feed = createFeed({ store, mirrors: { mirror } })
  const host = createHost({ store, feed, agents: { agent } })
  for (let owner = 0; owner < USERS; owner++) {
    const create = { agent: 'agent', metadata: { owner } }
    await host.send(chatId(owner), { id: 'first', text: 'How is a reply kept safe?' }, { create })
    await host.settled(chatId(owner))
  }
  await feed.caughtUp()
  await host.list() // It fills the index.
  await host.close()
  await feed.close()
  await store.close()
}

async function copyRows(url: string, schema: string, copies: Copy[], count: number): Promise<void> {
  for (const [table, original, differences] of copies) {
    const where = [schema, table]
    const columns = await query<{ name: string }>(
      url,
      `select column_name as name from information_schema.columns
        where (table_schema, table_name) = ($1, $2) and is_identity = 'NO'`,
      where,
    )
    const indexes = await query<{ indexname: string; indexdef: string }>(
      url,
      `select indexname, indexdef from pg_indexes where (schemaname, tablename) = ($1, $2) and indexdef not like '%UNIQUE%'`,
      where,
    )
    const names = columns.map(({ name }) => name)
    const statements = [
      `set search_path = ${schema}`,
      // Checking foreign keys and filling indexes row by row would take many minutes.
      'set session_replication_role = replica',
      ...indexes.map(({ indexname }) => `drop index ${indexname}`),
      `insert into ${table} (${names.join()}) select ${names.map((name) => differences[name] ?? name).join()}
        from generate_series(${USERS}, ${count - 1}) n join ${table} on ${original} = n % ${USERS} order by n`,
      ...indexes.map(({ indexdef }) => indexdef),
    ]
    await query(url, statements.join(';'))
    await query(url, `vacuum analyze ${schema}.${table}`)
  }
}
