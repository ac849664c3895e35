import { type ChatEvent, generatorAgent, isStructural } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { postgresStore } from '@inkfirst/postgres-store'
import pg from 'pg'
import { loadStreamPeers } from '../peers.ts'
import { deltaTexts } from '../work.ts'
import { Race } from './race.ts'

/** Connects, and returns the function that starts one chat in the race. */
type System = (url: string, race: Race) => Promise<(id: string) => Promise<unknown>>

const DELTA = { type: 'delta', item: 2, text: deltaTexts(1)[0]! } as const
/** Enough for PostgreSQL to commit many chats' rows with one fsync. */
const CONNECTIONS = 32

const store: System = async (url, race) => {
  const logs = postgresStore({ url })
  return async (id) => {
    const log = await logs.open<ChatEvent>(id, { structural: isStructural, create: true })
    return race.chat(() => {
      log.append(DELTA)
      return log.synced()
    })
  }
}

/** A delta counts once it has gone from the agent through the host and the database to the chat's follower. */
const host: System = async (url, race) => {
  const onShown = new Map<string, () => void>()
  const agent = generatorAgent('Bench', async function* ({ options }) {
    const id = options.systemPrompt!
    for (;;) {
      if (!race.isOn) await race.nextStart()
      const shown = new Promise<void>((resolve) => onShown.set(id, resolve))
      yield DELTA.text
      await shown
      race.acknowledged++
    }
  })
  // In the other system's schema, it would read the news of that one's commits while that one is being timed.
  const chats = createHost({ store: postgresStore({ url, schema: 'host' }), agents: { agent } })
  return async (id) => {
    await chats.create({ id, agent: 'agent', options: { systemPrompt: id } })
    for await (const update of await chats.follow(id)) {
      if (update.type === 'snapshot') await chats.send(id, { id: 'go', text: 'Go on' })
      else if (update.type === 'entries' && update.entries.at(-1)?.type === 'delta') onShown.get(id)!()
    }
  }
}

const redis =
  (enableAutoPipelining: boolean): System =>
  async (url, race) => {
    const client = new (await loadStreamPeers()).Redis(url, { enableAutoPipelining })
    return (id) => race.chat(() => client.xadd(id, '*', 'event', JSON.stringify(DELTA)))
  }

const INSERT = 'insert into deltas values ($1, $2, $3)'

const inserts =
  (text: string): System =>
  async (url, race) => {
    const pool = new pg.Pool({ connectionString: url, max: CONNECTIONS, idleTimeoutMillis: 0 })
    await pool.query(
      'create table if not exists deltas (chat text collate "C", seq int, event text, primary key (chat, seq))',
    )
    return (id) => {
      let seq = 0
      return race.chat(() => pool.query({ name: 'add', text, values: [id, ++seq, JSON.stringify(DELTA)] }))
    }
  }

/** From inside a step, where a model's reply streams, and where a write costs less than in the workflow itself. */
const dbos: System = async (url, race) => {
  const { DBOS } = await loadStreamPeers()
  const systemDatabasePool = new pg.Pool({ connectionString: url, max: CONNECTIONS, idleTimeoutMillis: 0 })
  DBOS.setConfig({ name: 'bench', systemDatabaseUrl: url, systemDatabasePool, logLevel: 'error' })
  const reply = (): Promise<void> => race.chat(() => DBOS.writeStream('reply', DELTA))
  const chat = DBOS.registerWorkflow(() => DBOS.runStep(reply, { name: 'reply' }), { name: 'chat' })
  await DBOS.launch()
  return () => chat()
}

export const SYSTEMS = {
  'Inkfirst, through the store': store,
  'Inkfirst, through a whole host': host,
  'Redis Streams': redis(false),
  'Redis Streams, pipelined': redis(true),
  'An INSERT for each delta': inserts(INSERT),
  'The same with NOTIFY': inserts(`${INSERT} returning pg_notify('deltas', chat)`),
  'DBOS writeStream': dbos,
}

/** A worker's role: one system, with its chats waiting for the start. */
export async function streaming(system: keyof typeof SYSTEMS, url: string, chats: number): Promise<Pick<Race, 'run'>> {
  const race = new Race(chats)
  const startChat = await SYSTEMS[system](url, race)
  for (let n = 0; n < chats; n++) void startChat(crypto.randomUUID())
  await race.allWaiting
  return { run: (ms) => race.run(ms) }
}
