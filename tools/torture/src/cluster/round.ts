import { setTimeout as sleep } from 'node:timers/promises'
import { type ChatEntry, fold, initialState, isParked, statusOf, type Store } from '@inkfirst/core'
import type { ChatList } from '@inkfirst/host'
import { allOf, until } from '../real/system.ts'
import { Random } from '../sim/random.ts'
import { type Evidence, runsOf } from './audit/evidence.ts'
import type { Cluster } from './cluster.ts'
import { type Fault, type PlannedFault, strike } from './faults.ts'
import { type AgentName, AGENTS } from './host/script.ts'
import { storeAt } from './host/store.ts'
import type { HostProcess } from './host-process.ts'
import { User } from './user.ts'

/** New chats are used under some faults, and then left to come to rest. */
export class Round {
  readonly faults: Fault[] = []
  readonly #users: User[]

  constructor(
    private readonly cluster: Cluster,
    number: number,
    random: Random,
  ) {
    cluster.heard.length = 0
    this.#users = (Object.keys(AGENTS) as AgentName[]).flatMap((agent) =>
      [0, 2].map((followers) => {
        const habits = { agent, followers, stops: random.chance(0.7) }
        return new User(`${agent}-${followers}-round-${number}`, habits, cluster, new Random(random.below(2 ** 31)))
      }),
    )
  }

  async play(plan: PlannedFault[]): Promise<void> {
    const users = this.#users
    const over = new AbortController()
    try {
      await Promise.all(users.map((user) => user.create()))
      // The users leave as the last fault begins, so no call of theirs sets right what it breaks.
      const struck = strike(this.cluster, plan, this.faults, () => over.abort())
      await allOf([struck, ...users.map((user) => user.use(over.signal))])
      await this.#withStore((store) => allOf(users.map((user) => this.#comeToRest(user, store))))
      for (const host of this.cluster.hosts)
        await until(`${host.name} lists every chat as idle`, () => this.#isIdleAt(host))
    } finally {
      await Promise.all(users.flatMap(({ followers }) => followers.map((follower) => follower.close())))
      this.cluster.check()
    }
  }

  evidence(): Promise<Evidence[]> {
    const { faults, cluster } = this
    return this.#withStore((store) =>
      Promise.all(
        this.#users.map(async ({ chat, habits, calls, followers }) => ({
          chat,
          habits,
          calls,
          faults,
          heard: cluster.heard,
          followers: followers.map(({ shown }) => shown),
          journal: await journalOf(store, chat),
        })),
      ),
    )
  }

  /** It reads the store and no host, since a host's read would close a dead host's turn. */
  async #comeToRest(user: User, store: Store): Promise<void> {
    const { chat, followers } = user
    const untilJournal = (what: string, test: (journal: ChatEntry[]) => boolean): Promise<void> =>
      until(what, () => sleep(100).then(async () => test(await journalOf(store, chat))))

    await untilJournal(`${chat} is at rest, or has an agent that waits for its user`, (journal) => {
      const state = journal.reduce(fold, initialState)
      if (statusOf(state) !== 'waiting' || isParked(state)) return statusOf(state) !== 'working'
      const session = journal.findLast((line) => line.type === 'session')
      const run = runsOf({ chat, heard: this.cluster.heard }).find(({ run }) => run === session?.id)
      return Date.now() - (run?.ticks.at(-1) ?? 0) < 100
    })

    await user.sendLast()
    await untilJournal(`${chat} has answered a last message, and its followers have caught up`, (journal) => {
      const state = journal.reduce(fold, initialState)
      return statusOf(state) === 'idle' && followers.every(({ seq }) => seq >= state.seq)
    })
  }

  async #isIdleAt(host: HostProcess): Promise<boolean> {
    const { chats = [] } = (await (
      await host.request(`/chats?limit=${this.#users.length}`)
    ).json()) as Partial<ChatList>
    return this.#users.every(({ chat }) => chats.some(({ id, status }) => id === chat && status === 'idle'))
  }

  async #withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
    const store = storeAt(this.cluster.place)
    return work(store).finally(() => store.close?.())
  }
}

async function journalOf(store: Store, chat: string): Promise<ChatEntry[]> {
  const journal: ChatEntry[] = []
  for await (const { entries } of store.read(chat).after(1)) journal.push(...(entries as ChatEntry[]))
  return journal
}
