import fs from 'node:fs'
import { basename } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { LogChange, Watch } from '@inkfirst/core/log'
import type { Folder } from './folder.ts'

/** How often it looks whether the folder has appeared, or another has taken its place. */
const CHECK_MS = 1000
/** Linux drops events past 16,384 that wait, and Node doesn't say so. Half as many in one turn count as a loss. */
const MOST_AT_ONCE = 8192

/** Watches a store's folder. It keeps no process alive. */
export class FolderWatch implements Watch {
  #watcher?: fs.FSWatcher
  /** Tells the folder from another of the same name. Undefined while there is none. */
  #identity?: string
  #inThisTurn = 0
  readonly #timer = setInterval(() => this.#check(), CHECK_MS).unref()

  constructor(
    private readonly folder: Folder,
    private readonly listener: (change?: LogChange) => void,
  ) {
    this.#attach(this.#identify())
  }

  async caughtUp(): Promise<void> {
    this.#check()
    // The first turn may be past the point at which it reads events.
    await nextTurn()
    await nextTurn()
  }

  close(): void {
    clearInterval(this.#timer)
    this.#detach()
  }

  /** A folder that can't be watched, as when the system has no watches left, may have changed at every check. */
  #check(): void {
    const identity = this.#identify()
    if (identity === this.#identity && (this.#watcher || identity === undefined)) return
    this.#attach(identity)
    this.listener()
  }

  #identify(): string | undefined {
    try {
      const { dev, ino } = fs.statSync(this.folder.path, { bigint: true })
      return `${dev}.${ino}`
    } catch {
      return undefined
    }
  }

  #attach(identity: string | undefined): void {
    this.#detach()
    this.#identity = identity
    try {
      this.#watcher = fs.watch(this.folder.path, { persistent: false }, (kind, name) => this.#tell(kind, name))
      this.#watcher.on('error', () => this.#detach())
    } catch {
      // The next check tries again.
    }
  }

  #detach(): void {
    this.#watcher?.close()
    this.#watcher = undefined
  }

  #tell(kind: fs.WatchEventType, name: string | null): void {
    if (this.#inThisTurn++ === 0) setImmediate(() => (this.#inThisTurn = 0)).unref()
    if (name === null || this.#inThisTurn === MOST_AT_ONCE) return this.listener()
    // The folder itself was moved or deleted. A new one may get its inode, so the next check must watch anew.
    if (kind === 'rename' && name === basename(this.folder.path)) return this.#detach()
    const id = this.folder.idOf(name)
    if (id !== undefined) this.listener({ id, isWhole: kind === 'rename' })
  }
}
