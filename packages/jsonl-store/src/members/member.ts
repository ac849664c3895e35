import { randomBytes } from 'node:crypto'
import { setMaxListeners } from 'node:events'
import type { Socket } from 'node:net'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Member, Membership } from '@inkfirst/core/log'
import { coalescing } from '../coalescing.ts'
import { syncFolder } from '../disk.ts'
import type { Claim, SyncedEnd } from '../log.ts'
import { Answering } from './answer.ts'
import { ask, nudge } from './ask.ts'
import { eraseMark, findAbandoned, NOBODY, readMark, writeMark } from './marks.ts'
import { MEMBER_ID_BYTES, type MembersFolder } from './members-folder.ts'
import { Presence } from './presence.ts'

const ROUNDS_PER_LEASE = 4

/** One member of a folder of logs. */
export class FolderMember implements Membership {
  readonly id = randomBytes(MEMBER_ID_BYTES).toString('hex')
  readonly #presence: Presence
  readonly #claims = new Map<string, Claim>()
  readonly #connections = new Set<Answering>()
  readonly #left = new AbortController()
  readonly #timer: NodeJS.Timeout
  #hasUnsyncedMarks = false
  #leaving?: Promise<void>

  constructor(
    private readonly folder: MembersFolder,
    private readonly member: Member,
    private readonly onLeft: () => void,
  ) {
    setMaxListeners(0, this.#left.signal)
    this.#presence = new Presence(folder, this.id, (socket) => this.#accept(socket))
    this.#timer = setInterval(() => void this.#look(), member.leaseMs / ROUNDS_PER_LEASE).unref()
    this.#appear()
    void this.#look()
  }

  async peers(): Promise<string[]> {
    this.#appear()
    return this.#livePeers()
  }

  ask(peer: string, body: unknown): Promise<unknown> {
    return ask(this.folder, peer, { kind: 'ask', body }, { patienceMs: this.member.leaseMs, signal: this.#left.signal })
  }

  leave(): Promise<void> {
    return (this.#leaving ??= this.#leave())
  }

  /** Shows itself to the others, if the store's folder is there and can be written. Says whether it has. */
  #appear(): boolean {
    return !this.#left.signal.aborted && this.#presence.keep()
  }

  /** Marks a log as this member's. The caller has just taken the log's lock. */
  claim(log: string): Claim {
    const wasAbandoned = readMark(this.folder, log) !== undefined
    const unmark = (isAbandoned: boolean): void => {
      // If the log's file was replaced, its name and its mark may be another writer's by now.
      if (this.#claims.get(log) !== claim) return
      this.#claims.delete(log)
      if (readMark(this.folder, log) !== this.id) return
      if (isAbandoned) writeMark(this.folder, log, NOBODY)
      else eraseMark(this.folder, log)
    }
    const claim: Claim = { cancel: () => unmark(wasAbandoned), release: unmark, announce: this.#announce }
    this.#claims.set(log, claim)
    if (this.#appear()) this.#mark(log)
    return claim
  }

  async syncedEnd(log: string): Promise<SyncedEnd | undefined> {
    return this.#claims.get(log)?.syncedEnd?.()
  }

  #mark(log: string): void {
    writeMark(this.folder, log, this.id)
    this.#hasUnsyncedMarks = true
  }

  #livePeers(): string[] {
    return this.folder.liveMembers().filter((id) => id !== this.id)
  }

  #accept(socket: Socket): void {
    const connection = new Answering(socket, {
      look: () => void this.#look(),
      answer: (request, isAwaited) =>
        request.kind === 'sync' ? this.syncedEnd(request.log) : this.member.answer(request.body, isAwaited),
    })
    this.#connections.add(connection)
    socket.on('close', () => this.#connections.delete(connection))
  }

  readonly #look = coalescing(async () => {
    if (this.#left.signal.aborted) return
    if (this.#appear()) this.#restoreMarks()
    const abandoned = await findAbandoned(this.folder, { id: this.id, has: (log) => this.#claims.has(log) })
    if (abandoned.length > 0 && !this.#left.signal.aborted) this.member.onAbandoned?.(abandoned)
    // Not at each open, which it would slow. A log whose mark a power cut takes is still repaired when it is next read.
    if (this.#hasUnsyncedMarks) await this.#syncMarks()
  })

  /** The marks go when the members' folder is deleted, or is restored from a backup. */
  #restoreMarks(): void {
    if (this.#claims.size === 0) return
    const marked = new Set(this.folder.list().marked)
    for (const log of this.#claims.keys()) if (!marked.has(log)) this.#mark(log)
  }

  async #syncMarks(): Promise<void> {
    this.#hasUnsyncedMarks = false
    await syncFolder(this.folder.path).catch(() => {})
  }

  readonly #announce = coalescing(async () => {
    void this.#look()
    await Promise.all([this.#syncMarks(), ...this.#livePeers().map((peer) => nudge(this.folder, peer))])
  })

  async #leave(): Promise<void> {
    clearInterval(this.#timer)
    this.#left.abort(new Error('the member that asked has left'))
    this.#presence.end()
    this.onLeft()
    if (this.#connections.size === 0) return
    await nextTurn() // An answer that has just been given is still on its way to its connection.
    await Promise.all([...this.#connections].map((connection) => connection.close()))
  }
}
