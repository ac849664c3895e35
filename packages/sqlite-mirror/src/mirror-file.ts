import { closeSync, existsSync, mkdirSync, openSync, rmSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { dirname } from 'node:path'
import { errorInfo, InkfirstError } from '@inkfirst/core'
import Sqlite from 'better-sqlite3'
import { Connection } from './connection.ts'
import { APPLICATION_ID, SCHEMA_VERSION } from './schema.ts'

/** The mirror's file. It is opened at first use, and replaced if it is corrupt. */
export class MirrorFile {
  #open?: { connection: Connection; inode?: number }
  #isClosed = false

  constructor(
    private readonly path: string,
    private readonly busyMs: number,
    private readonly onReplaced?: () => void,
  ) {}

  get isOpen(): boolean {
    return this.#open !== undefined
  }

  /** Tells the open file from a copy of it, on this machine or another. */
  get place(): string {
    return ` ${hostname()} ${this.#open?.inode}`
  }

  use<T>(work: (connection: Connection) => T, isRetry = false): T {
    if (this.#isClosed) throw new InkfirstError('closed', `The mirror ${this.path} is closed`)
    try {
      // Another process may have replaced it, or someone deleted it.
      if (this.#open && this.#open.inode !== this.#inode()) {
        this.#disconnect()
        this.onReplaced?.()
      }
      return work((this.#open ??= { connection: this.#connect(), inode: this.#inode() }).connection)
    } catch (cause) {
      if (cause instanceof InkfirstError) throw cause
      if (isRetry || !/^SQLITE_(CORRUPT|NOTADB)/.test(errorInfo(cause).code)) throw this.#failure(cause)
      this.#discard()
      this.onReplaced?.()
      return this.use(work, true)
    }
  }

  /** Deleted text must not linger in the write-ahead log. If another connection is reading, this is tried again later. */
  scrubIfDue(): void {
    this.use((connection) => {
      if (!connection.isScrubDue) return
      const { db } = connection
      // A reader may stay for long, and this is tried again after every write.
      db.pragma('busy_timeout = 0')
      try {
        connection.isScrubDue = db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0
      } finally {
        db.pragma(`busy_timeout = ${this.busyMs}`)
      }
    })
  }

  close(): void {
    this.#isClosed = true
    this.#disconnect()
  }

  #inode(): number | undefined {
    return statSync(this.path, { throwIfNoEntry: false })?.ino
  }

  #connect(): Connection {
    if (!existsSync(this.path)) {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
      // SQLite gives its side files the mode of this one.
      closeSync(openSync(this.path, 'a', 0o600))
    }
    const db = new Sqlite(this.path, { timeout: this.busyMs })
    try {
      const connection = new Connection(db)
      const isOurs = (): boolean => db.pragma('application_id', { simple: true }) === APPLICATION_ID
      const isCurrent = (): boolean => isOurs() && db.pragma('user_version', { simple: true }) === SCHEMA_VERSION
      if (db.prepare('SELECT 1 FROM sqlite_schema').get() && !isOurs()) {
        throw new InkfirstError(
          'mirror_failed',
          `${this.path} is another program's database. Give the mirror a file of its own`,
        )
      }
      // It is safe to lose the last commits in a power cut, because the feed copies them from the journals again.
      db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON')
      // A rebuild commits often. With these, that costs little more than one commit for all.
      db.exec('PRAGMA wal_autocheckpoint = 16000; PRAGMA journal_size_limit = 4000000; PRAGMA cache_size = -32000')
      if (!isCurrent()) connection.write(() => isCurrent() || connection.reset())
      // Earlier versions kept a corrupt file here, with the text of chats that may since have been deleted.
      rmSync(`${this.path}.corrupt`, { force: true })
      return connection
    } catch (error) {
      db.close()
      throw error
    }
  }

  #disconnect(): void {
    this.#open?.connection.db.close()
    this.#open = undefined
  }

  /** Deletes a corrupt file. No copy is kept, because a deleted chat's text could not be erased from one. */
  #discard(): void {
    this.#disconnect()
    try {
      for (const side of ['-wal', '-shm', '']) rmSync(this.path + side, { force: true })
    } catch (cause) {
      // Windows refuses while another process has it open.
      throw this.#failure(cause)
    }
  }

  #failure(cause: unknown): InkfirstError {
    return new InkfirstError('mirror_failed', `Could not use ${this.path}: ${errorInfo(cause).message}`, { cause })
  }
}
