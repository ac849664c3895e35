import fs from 'node:fs'
import { createServer, type Server, type Socket } from 'node:net'
import { PRIVATE_FILE } from '../disk.ts'
import { attempt } from '../errors.ts'
import { nativeLock } from '../native-lock.ts'
import { HeldFile, identityOf, whileProbing } from './held-file.ts'
import type { MembersFolder } from './members-folder.ts'
import { withShortPath } from './short-path.ts'

/** Another member may remove the empty folder, or probe the new file, just as this one takes its place. */
const MOST_TRIES = 3
/** A named pipe is no file. */
const HAS_SOCKET_FILE = process.platform !== 'win32'

/** A member's locked file and socket, by which the others know that it lives and reach it. */
export class Presence {
  #lock?: HeldFile
  #server?: Server
  #socketIdentity?: string

  constructor(
    private readonly folder: MembersFolder,
    private readonly id: string,
    private readonly onConnection: (socket: Socket) => void,
  ) {}

  /** Puts in place whatever is not, as far as the folder allows. Says whether the others can see the member. */
  keep(): boolean {
    if (!fs.existsSync(this.folder.store.path) || !attempt(nativeLock)) return false
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (!attempt(() => this.#keepLock())) continue
      attempt(() => this.#keepSocket())
      return true
    }
    return false
  }

  end(): void {
    this.#closeSocket()
    this.#lock?.release()
    this.#lock = undefined
    this.folder.removeIfEmpty()
  }

  #keepLock(): boolean {
    this.folder.make()
    if (this.#lock?.isInPlace) return true
    this.#lock?.release()
    this.#lock = undefined
    const path = this.folder.lockOf(this.id)
    this.#lock = HeldFile.take(path, this.folder.openFile(path))
    return this.#lock !== undefined
  }

  #keepSocket(): void {
    const path = this.folder.socketOf(this.id)
    if (this.#server?.listening && (!HAS_SOCKET_FILE || identityOf(path) === this.#socketIdentity)) return
    this.#closeSocket()
    const server = (this.#server = createServer(this.onConnection).unref())
    server.on('error', () => {}) // Without a socket the member still works alone.
    // Unless it is exclusive, a cluster's worker would have the primary process listen for it.
    withShortPath(path, (short) => server.listen({ path: short, exclusive: true }))
    if (!HAS_SOCKET_FILE) return
    this.#socketIdentity = identityOf(path)
    fs.chmodSync(path, PRIVATE_FILE)
    this.folder.giveToOwner(path)
  }

  #closeSocket(): void {
    this.#server?.close()
    this.#server = undefined
    eraseSocket(this.folder, this.id)
  }
}

function eraseSocket(folder: MembersFolder, member: string): void {
  if (HAS_SOCKET_FILE) attempt(() => fs.unlinkSync(folder.socketOf(member)))
}

/** Erases a member's files if it is dead, and says whether it is. */
export function eraseIfDead(folder: MembersFolder, member: string): boolean {
  return whileProbing(folder.lockOf(member), (isHeld) => {
    if (isHeld) return false
    eraseSocket(folder, member)
    attempt(() => fs.unlinkSync(folder.lockOf(member)))
    return true
  })
}
