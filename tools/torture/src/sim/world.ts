import { errorInfo, type Snapshot, type Store } from '@inkfirst/core'
import type { Host } from '@inkfirst/host'
import type { MirrorFeed } from '@inkfirst/mirror-feed'
import { MemoryMirror } from '../../../lab/src/memory-mirror.ts'
import { randomAgent } from './agent.ts'
import { Follower } from './follower.ts'
import type { Machine } from './machine.ts'
import { OldChat } from './old-chat.ts'
import type { Product } from './product.ts'
import type { Random } from './random.ts'
import { FOLDER, Witness } from './witness.ts'

/** What a call may be refused with on a sound disk, since calls race. */
const REFUSALS = ['busy', 'conflict', 'not_found', 'closed']

/** All that outlives a process, and the process that runs now. */
export class World {
  readonly random: Random
  readonly mirror = new MemoryMirror()
  readonly old: OldChat
  readonly witnesses = new Map<string, Witness>()
  readonly followers = new Map<string, Follower>()
  /** The calls that have no reply yet. */
  readonly calls = new Set<Promise<unknown>>()
  /** The first broken promise. */
  failure?: { error: unknown }
  /** While it is, nothing fails and the agent is brief. */
  isCalm = false
  store!: Store
  feed!: MirrorFeed
  host!: Host
  #names = 0

  constructor(
    readonly product: Product,
    readonly machine: Machine,
  ) {
    this.random = machine.random
    this.old = new OldChat(machine.loop)
    this.mirror.before = async () => {
      await machine.loop.sleep(this.random.pick([0, 1, 1, 70]))
      if (!this.isCalm && this.random.chance(0.03)) throw new Error('The mirror is down')
    }
  }

  /** Starts a host, and has each follower resume from its cursor. */
  start(): void {
    const { product, random } = this
    this.calls.clear()
    // The simulated disk sends no events, and has one host at a time.
    const store = (this.store = { ...product.jsonlStore(FOLDER), watch: undefined, index: undefined })
    this.feed = product.createFeed({ store, mirrors: { mirror: this.mirror }, onError: () => {} })
    this.host = product.createHost({
      store,
      feed: this.feed,
      agents: { random: randomAgent(this) },
      importers: [this.old],
      idleMs: random.pick([30, 300_000]),
      onError: (error) => this.observe(() => this.excuse(error)),
    })
    for (const follower of this.followers.values())
      this.machine.loop.after(random.pick([0, 0, 50]), () => follower.connect())
  }

  newName(prefix: string): string {
    return prefix + ++this.#names
  }

  witness(id: string): Witness {
    if (!this.witnesses.has(id)) this.witnesses.set(id, new Witness(id, this.machine))
    return this.witnesses.get(id)!
  }

  follow(id: string): void {
    if (!this.followers.has(id)) this.followers.set(id, new Follower(this, this.witness(id)).connect())
  }

  saw(snapshot: Snapshot): void {
    // A chat that can't be opened for writing is shown as its file reads: see docs/durability.md.
    if (snapshot.error?.code === 'open_failed' && this.machine.hadError) return
    this.witness(snapshot.id).sawSnapshot(snapshot)
  }

  /** Runs a check where the host would catch what it throws. */
  observe(check: () => void): void {
    try {
      check()
    } catch (error) {
      this.fail(error)
    }
  }

  watch(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.fail(error))
  }

  /** Throws an error on, unless a race or a fault explains it. */
  excuse(error: unknown): void {
    const { code } = errorInfo(error)
    this.machine.trace?.(`refused: ${errorInfo(error).message}`)
    const isBug = code === 'internal' || code === 'ERR_ASSERTION'
    if (isBug || !(REFUSALS.includes(code) || this.machine.hadError)) throw error
  }

  fail(error: unknown): void {
    if (!this.machine.death) this.failure ??= { error }
  }
}
