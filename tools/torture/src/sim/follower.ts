import assert from 'node:assert/strict'
import { foldSnapshot, type Snapshot, type Update } from '@inkfirst/core'
import type { Witness } from './witness.ts'
import type { World } from './world.ts'

/** A client that follows one chat through every crash, as a browser would. */
export class Follower {
  snapshot?: Snapshot

  constructor(
    private readonly world: World,
    private readonly witness: Witness,
  ) {}

  connect(): this {
    this.world.watch(this.#follow())
    return this
  }

  async #follow(): Promise<void> {
    const { host, machine } = this.world
    while (!this.witness.deletion) {
      try {
        const after = this.snapshot?.error ? undefined : this.snapshot?.cursor
        for await (const update of await host.follow(this.witness.id, { after })) this.#take(update)
        return
      } catch (error) {
        this.world.excuse(error)
        await machine.loop.sleep(20)
        if (host !== this.world.host) return
      }
    }
  }

  #take(update: Update): void {
    if (this.world.machine.death) return
    if (update.type === 'snapshot') {
      this.world.machine.trace?.(`${this.witness.id} shows a snapshot at ${update.snapshot.cursor}`)
      this.world.saw((this.snapshot = update.snapshot))
    } else if (update.type === 'entries') {
      this.world.machine.trace?.(`${this.witness.id} shows entries to ${update.cursor}`)
      let { seq } = this.snapshot!.state
      for (const entry of update.entries) {
        assert.equal(Math.ceil(entry.seq), seq + 1, `${this.witness.id}: a follower got a gap or a repeat`)
        seq += entry.type === 'damage' ? entry.missing : 1
      }
      this.snapshot = foldSnapshot(this.snapshot!, update)
      this.witness.sawEntries(update.entries)
      this.witness.sawItems(this.snapshot.items)
    }
  }
}
