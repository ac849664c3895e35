import { setTimeout as sleep } from 'node:timers/promises'
import type { Member, Membership } from '@inkfirst/core/log'
import { attempt, StoreError } from '../errors.ts'
import type { Claim, SyncedEnd } from '../log.ts'
import { ask, connectTo } from './ask.ts'
import { encodeFrame } from './frames.ts'
import { eraseMark, liveOwnerOf } from './marks.ts'
import { FolderMember } from './member.ts'
import type { MembersFolder } from './members-folder.ts'

/** A member marks a log just after it takes the lock, and unmarks it just before it lets go. These waits outlast that. */
const UNMARKED_WAITS_MS = [2, 10, 40]
/** How long a reader waits for a silent owner before it syncs the log itself. */
const READER_PATIENCE_MS = 1000

/** What a store knows of its members: those that joined through it, and the others by their files. */
export class Members {
  readonly #own = new Map<string, FolderMember>()
  /** Owners that kept a reader waiting, and have not been heard from since. */
  readonly #frozen = new Set<string>()

  constructor(private readonly folder: MembersFolder) {}

  join(member: Member): Membership {
    const joined: FolderMember = new FolderMember(this.folder, member, () => this.#own.delete(joined.id))
    this.#own.set(joined.id, joined)
    return joined
  }

  /** Call it with the log's lock. A writer that is no member leaves no mark. */
  claim(log: string, owner: string | undefined): Claim | undefined {
    const member = owner === undefined ? undefined : this.#own.get(owner)
    if (!member) eraseMark(this.folder, log)
    return member?.claim(log)
  }

  /** Runs a call that takes a log's lock. If it fails as `locked`, the error names the member that has the log. */
  async namingOwner<T>(log: string, call: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await call()
      } catch (error) {
        if (!(error instanceof StoreError) || error.code !== 'locked') throw error
        const owner = liveOwnerOf(this.folder, log)
        if (owner) throw Object.assign(error, { owner })
        if (tries === UNMARKED_WAITS_MS.length || this.folder.liveMembers().length === 0) throw error
        await sleep(UNMARKED_WAITS_MS[tries])
      }
    }
  }

  /** Has the log's owner sync it. Undefined if no member that answers has it open. */
  async syncedEnd(log: string): Promise<SyncedEnd | undefined> {
    const owner = liveOwnerOf(this.folder, log)
    if (owner === undefined || this.#frozen.has(owner)) return undefined
    const own = this.#own.get(owner)
    if (own) return own.syncedEnd(log)
    try {
      return (await ask(this.folder, owner, { kind: 'sync', log }, { patienceMs: READER_PATIENCE_MS })) as SyncedEnd
    } catch {
      attempt(() => this.#skipUntilHeard(owner))
      return undefined
    }
  }

  /** Else a list of a frozen owner's logs would wait once for each. */
  #skipUntilHeard(owner: string): void {
    if (this.#frozen.has(owner)) return
    const socket = connectTo(this.folder, owner).unref()
    this.#frozen.add(owner)
    socket.on('data', () => socket.destroy()).on('error', () => {})
    socket.on('close', () => this.#frozen.delete(owner))
    // The peer says `ready` as soon as it wakes. With no `go`, the request never runs.
    socket.write(encodeFrame({ type: 'request', request: { kind: 'sync', log: '' } }))
  }
}
