import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Member, Membership, Store } from '../log/index.ts'
import type { Check } from './check.ts'
import { open } from './notes.ts'
import { until } from './until.ts'

const LEASE_MS = 2000

/** Joins with a member that echoes requests unless told otherwise, and resolves once the others can see it. */
type Join = (member?: Partial<Member>) => Promise<Membership>

/** The store has one log, `a`. Every member leaves at the end. */
function check(name: string, body: (store: Store, join: Join) => Promise<void>): Check<Store> {
  return {
    name,
    async run(store) {
      if (!store.join) return
      await store.create('a', [])
      const joined: Membership[] = []
      const enter = (member?: Partial<Member>): Membership => {
        joined.push(store.join!({ leaseMs: LEASE_MS, answer: async (request) => request, ...member }))
        return joined.at(-1)!
      }
      const witness = enter()
      try {
        await body(store, async (member) => {
          const membership = enter(member)
          await until('a new member is listed', async () => (await witness.peers()).includes(membership.id))
          return membership
        })
      } finally {
        await Promise.all(joined.map((membership) => membership.leave()))
      }
    },
  }
}

/** An `answer` that keeps each request waiting until it is told to reply. */
function heldAnswers(): Pick<Member, 'answer'> & { held: { reply(value: unknown): void; isAwaited(): boolean }[] } {
  const held: ReturnType<typeof heldAnswers>['held'] = []
  return { held, answer: (_, isAwaited) => new Promise((reply) => held.push({ reply, isAwaited })) }
}

/** What a store that has `join` must do. */
export const memberChecks: Check<Store>[] = [
  check('lists the other members, until they leave', async (_, join) => {
    const [one, other] = [await join(), await join()]
    const peers = await one.peers()
    assert.deepEqual([peers.includes(one.id), peers.includes(other.id)], [false, true])
    await other.leave()
    assert.equal((await one.peers()).includes(other.id), false)
  }),

  check('carries each request once, and brings back its own reply whole', async (_, join) => {
    let answered = 0
    const answer = async (request: unknown): Promise<unknown> => {
      answered++
      return { request }
    }
    const [asker, peer] = [await join(), await join({ answer })]
    const requests = [null, 0, '', { text: 'NUL \0, half a pair \ud83d, lines \n\u2028' }, ['é'.repeat(300_000)]]
    const replies = await Promise.all(requests.map((request) => asker.ask(peer.id, request)))
    assert.deepEqual(
      replies,
      requests.map((request) => ({ request })),
    )
    assert.equal(answered, requests.length)
  }),

  check('waits past the lease for a member that is alive and still answering', async (_, join) => {
    const { held, answer } = heldAnswers()
    const [asker, peer] = [await join(), await join({ answer })]
    const asking = Promise.allSettled([asker.ask(peer.id, 'slow')])
    await until('the request arrives', () => held.length > 0)
    await sleep(1.25 * LEASE_MS)
    assert.equal(held[0]!.isAwaited(), true)
    held[0]!.reply('late')
    assert.deepEqual(await asking, [{ status: 'fulfilled', value: 'late' }])
  }),

  check('fails a request to a member that has left as unavailable', async (_, join) => {
    const { held, answer } = heldAnswers()
    const [asker, peer] = [await join(), await join({ answer })]
    await peer.leave()
    await assert.rejects(asker.ask(peer.id, 'anyone?'), { code: 'unavailable' })
    assert.deepEqual(held, [])
  }),

  check('sends a reply that is ready as its member leaves, and fails one that is not as unknown', async (_, join) => {
    const { held, answer } = heldAnswers()
    const [asker, peer] = [await join(), await join({ answer })]
    const ready = asker.ask(peer.id, 'first')
    await until('the first request arrives', () => held.length === 1)
    const unready = assert.rejects(asker.ask(peer.id, 'second'), { code: 'unknown' })
    await until('the second request arrives', () => held.length === 2)
    held[0]!.reply('done')
    const [reply] = await Promise.all([ready, unready, peer.leave()])
    assert.equal(reply, 'done')
    assert.equal(held[1]!.isAwaited(), false)
  }),

  check('fails the running request of an asker that leaves as unknown', async (_, join) => {
    const { held, answer } = heldAnswers()
    const [asker, peer] = [await join(), await join({ answer })]
    const failing = assert.rejects(asker.ask(peer.id, 'slow'), { code: 'unknown' })
    await until('the request arrives', () => held.length > 0)
    await Promise.all([failing, asker.leave()])
    await until('the request is no longer awaited', () => !held[0]!.isAwaited())
    held[0]!.reply(null)
  }),

  check('names the member that has a log open, and no member for another writer', async (store, join) => {
    const [one, other] = [await join(), await join()]
    for (const owner of [one.id, other.id, undefined]) {
      const log = await open(store, 'a', owner)
      const isLocked = (error: { code?: string; owner?: string }): boolean => {
        assert.deepEqual([error.code, error.owner], ['locked', owner])
        return true
      }
      await assert.rejects(open(store, 'a', other.id), isLocked)
      await assert.rejects(store.remove('a'), isLocked)
      await log.close()
    }
  }),

  check('tells present and later members of a handed-over log, until it is opened or removed', async (store, join) => {
    const told: Record<'present' | 'later', string[][]> = { present: [], later: [] }
    const present = await join({ onAbandoned: (ids) => told.present.push(ids) })
    const giver = await join()
    for (const id of ['removed', 'closed', 'left']) await store.create(id, [])
    for (const id of ['closed', 'a', 'removed', 'left']) {
      const log = await open(store, id, giver.id)
      if (id !== 'closed') log.handOver!()
      await log.close()
    }
    await giver.leave()
    const isTold = (who: keyof typeof told, ids: string): boolean => told[who].at(-1)?.toSorted().join() === ids
    await until('a present member is told', () => isTold('present', 'a,left,removed'))
    await join({ onAbandoned: (ids) => told.later.push(ids) })
    await until('a later member is told', () => isTold('later', 'a,left,removed'))

    await store.remove('removed')
    const taken = await open(store, 'a', present.id)
    await until('only the log that nobody opened is reported', () => isTold('later', 'left'))
    await taken.close()
    told.later.length = 0
    await until('it is reported again', () => isTold('later', 'left'))
  }),
]
