import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { generatorAgent } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { postgresStore } from '@inkfirst/postgres-store'
import pg from 'pg'

/** Long enough that each sample finds the processes and the database at rest. */
const GAP_MS = 10
const CHAT = 'chat'

/** Milliseconds, by a clock that all processes share. */
const now = (): number => Number(process.hrtime.bigint() / 1000n) / 1000

export interface Producer {
  /** Writes deltas that each hold the time they were made. */
  produce(count: number): Promise<void>
}

export interface Consumer {
  /** Waits for that many deltas, and returns how late each came. */
  delays(count: number): Promise<number[]>
}

function consumer(): Consumer & { received(text: string): void } {
  const delays: number[] = []
  return {
    received: (text) => delays.push(now() - Number(text)),
    async delays(count) {
      while (delays.length < count) await sleep(GAP_MS)
      return delays.splice(0)
    },
  }
}

async function connected(url: string): Promise<pg.Client> {
  const client = new pg.Client(url)
  await client.connect()
  return client
}

export async function bareWriter(url: string): Promise<Producer> {
  const client = await connected(url)
  await client.query('create table deltas (seq serial primary key, event text)')
  const text = `insert into deltas (event) values ($1) returning pg_notify('deltas', event)`
  return {
    async produce(count) {
      for (let n = 0; n < count; n++) {
        await sleep(GAP_MS)
        await client.query({ name: 'add', text, values: [now()] })
      }
    },
  }
}

export async function bareListener(url: string): Promise<Consumer> {
  const [client, taker] = [await connected(url), consumer()]
  await client.on('notification', ({ payload }) => taker.received(payload!)).query('listen deltas')
  return taker
}

interface Owner extends Producer {
  /** Resolves once a turn is running that waits for its Stop. */
  startTurn(): Promise<void>
  /** When the agent was interrupted. */
  interruptedAt(): Promise<number>
}

export async function owningHost(url: string): Promise<Owner> {
  let [toProduce, interruptedAt, onWaiting] = [0, 0, (): void => {}]
  const agent = generatorAgent('Bench', async function* ({ signal }) {
    if (toProduce === 0) {
      signal.addEventListener('abort', () => (interruptedAt = now()))
      onWaiting()
      await once(signal, 'abort')
    }
    for (; toProduce > 0; toProduce--) {
      await sleep(GAP_MS)
      yield `${now()} `
    }
    await sleep(GAP_MS)
  })
  const host = createHost({ store: postgresStore({ url }), agents: { agent } })
  await host.create({ id: CHAT, agent: 'agent' })
  const send = (): Promise<unknown> => host.send(CHAT, { id: crypto.randomUUID(), text: 'Go on' })
  return {
    async produce(count) {
      toProduce = count
      await send()
      await host.settled(CHAT)
    },
    async startTurn() {
      await Promise.all([new Promise<void>((resolve) => (onWaiting = resolve)), send()])
      await sleep(GAP_MS)
    },
    interruptedAt: () => host.settled(CHAT).then(() => interruptedAt),
  }
}

/** `stop` returns when it was called. */
export async function otherHost(url: string): Promise<Consumer & { stop(): Promise<number> }> {
  const [host, taker] = [createHost({ store: postgresStore({ url }), agents: {} }), consumer()]
  await new Promise<void>((onFollowing) => {
    const follow = async (): Promise<void> => {
      for await (const update of await host.follow(CHAT)) {
        onFollowing()
        if (update.type !== 'entries') continue
        for (const entry of update.entries) if (entry.type === 'delta') taker.received(entry.text)
      }
    }
    void follow()
  })
  return {
    delays: (count) => taker.delays(count),
    async stop() {
      const calledAt = now()
      await host.stop(CHAT)
      return calledAt
    },
  }
}
