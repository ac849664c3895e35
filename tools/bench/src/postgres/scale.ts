import assert from 'node:assert/strict'
import { createHost, type Host } from '@inkfirst/host'
import { createFeed } from '@inkfirst/mirror-feed'
import { type PostgresMirror, postgresMirror } from '@inkfirst/postgres-mirror'
import { postgresStore } from '@inkfirst/postgres-store'
import { compare, timed } from '../measure.ts'
import { chatId, CHATS_PER_USER, loadChats, USERS, WORD } from './bulk-load.ts'
import { type Postgres, withPostgres } from './servers.ts'
import { SIZES } from './sizes.ts'

const FEW = USERS * CHATS_PER_USER
const PAGE = 50
/** Only reads are timed, so these speed up the load and change no figure. */
const QUICK_LOAD = {
  fsync: 'off',
  full_page_writes: 'off',
  wal_level: 'minimal',
  max_wal_senders: 0,
  max_wal_size: '8GB',
  maintenance_work_mem: '512MB',
}

interface Subject {
  host: Host
  mirror: PostgresMirror
  chats: number
}

const anyBelow = (limit: number): number => Math.floor(Math.random() * limit)

const WORK: Record<string, (subject: Subject) => Promise<void>> = {
  async 'Opening a chat'({ host, chats }) {
    assert.equal((await host.read(chatId(anyBelow(chats)))).items.length, 2)
  },
  async [`The first ${PAGE} of one user's ${CHATS_PER_USER} chats`]({ host }) {
    assert.equal((await host.within({ owner: anyBelow(USERS) }).list({ limit: PAGE })).chats.length, PAGE)
  },
  async "One user's search for a word that every chat has"({ mirror }) {
    assert.equal((await mirror.search({ text: WORD, metadata: { owner: anyBelow(USERS) }, limit: 20 })).length, 20)
  },
}

export function benchScale(): Promise<void> {
  const withBoth = (few: Postgres): Promise<void> => withPostgres((many) => measure(few, many), QUICK_LOAD)
  return withPostgres(withBoth, QUICK_LOAD)
}

async function measure(few: Postgres, many: Postgres): Promise<void> {
  const all = [await loaded(few, FEW), await loaded(many, SIZES.storedChats)]
  for (const [title, work] of Object.entries(WORK)) {
    const contenders = all.map(({ name, time }) => [name, () => time(work)] as const)
    await compare(title, Object.fromEntries(contenders))
  }
  for (const { close } of all) await close()
}

interface Loaded {
  name: string
  time: (work: (subject: Subject) => Promise<void>) => Promise<number>
  close: () => Promise<void>
}

async function loaded(server: Postgres, chats: number): Promise<Loaded> {
  await loadChats(server, chats)
  const [store, mirror] = [postgresStore({ url: server.url }), postgresMirror({ url: server.url })]
  const feed = createFeed({ store, mirrors: { mirror } })
  await feed.caughtUp()
  return {
    name: `Among ${chats.toLocaleString('en')} chats`,
    async time(work) {
      // A new host has no chat in memory.
      const host = createHost({ store, agents: {} })
      await host.list({ metadata: { owner: 'nobody' } })
      return timed(() => work({ host, mirror, chats })).finally(() => host.close())
    },
    close: () => feed.close().then(() => store.close()),
  }
}
