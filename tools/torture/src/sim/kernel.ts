import { constants } from 'node:fs'
import { basename, dirname } from 'node:path/posix'
import type { Call } from './faults.ts'
import { SimFile } from './file.ts'
import { type Inode, SimFolder } from './folder.ts'
import { type Descriptor, type Machine, systemError } from './machine.ts'

const { O_APPEND, O_CREAT, O_RDWR, O_TRUNC, O_WRONLY } = constants
const FLAGS: Record<string, number> = {
  r: 0,
  'r+': O_RDWR,
  w: O_WRONLY | O_CREAT | O_TRUNC,
  a: O_WRONLY | O_CREAT | O_APPEND,
}

export interface Stats {
  dev: number
  ino: number
  size: number
  mtimeMs: number
  isFile(): boolean
  isDirectory(): boolean
}

/** The system calls that the packages make, on a simulated machine. */
export class Kernel {
  #lastFd = 2

  constructor(readonly machine: Machine) {}

  open(path: string, how: string | number = 'r'): number {
    const flags = typeof how === 'string' ? FLAGS[how]! : how
    const creates = Boolean(flags & O_CREAT) && !this.machine.find(path)
    this.#enter(creates ? 'create' : 'open', `${path} as ${this.#lastFd + 1}`, creates ? 'ENOSPC' : 'EMFILE')
    if (creates) this.#folder(dirname(path)).change([basename(path), this.machine.newFile()])
    const inode = this.#find(path)
    if (inode instanceof SimFile && flags & O_TRUNC) inode.truncate(0)
    this.machine.descriptors.set(++this.#lastFd, {
      inode,
      position: 0,
      appends: Boolean(flags & O_APPEND),
      canWrite: Boolean(flags & (O_RDWR | O_WRONLY)),
      isLocked: false,
      failures: inode instanceof SimFile ? inode.failures : 0,
    })
    return this.#lastFd
  }

  /** It frees the descriptor whatever else happens. */
  close(fd: number): void {
    this.machine.enter('close', fd)
    this.machine.descriptors.delete(fd)
  }

  lock(fd: number): boolean {
    this.#enter('lock', fd, 'ENOLCK')
    return (this.#descriptor(fd).isLocked ||= !this.isLockedByOther(fd))
  }

  isLockedByOther(fd: number): boolean {
    const mine = this.#descriptor(fd)
    return [...this.machine.descriptors.values()].some(
      (one) => one !== mine && one.isLocked && one.inode === mine.inode,
    )
  }

  read(fd: number, into: Buffer, start: number, length: number, position: number): number {
    this.#enter('read', fd, 'EIO')
    return this.#file(fd)
      .cache.subarray(position, position + length)
      .copy(into, start)
  }

  write(fd: number, bytes: Buffer, position?: number): number {
    const [descriptor, file] = [this.#descriptor(fd), this.#file(fd)]
    if (!descriptor.canWrite) throw systemError('EBADF', 'write')
    const offset = descriptor.appends ? file.cache.length : (position ?? descriptor.position)
    if (this.machine.enter('write', `${fd} at ${offset}: ${this.machine.trace && bytes.toString()}`)) {
      const { random } = this.machine
      if (bytes.length < 2 || random.chance(0.5)) throw systemError('ENOSPC', 'write')
      bytes = bytes.subarray(0, 1 + random.below(bytes.length - 1))
    }
    file.write(bytes, offset)
    file.modified = this.machine.loop.now
    if (position === undefined) descriptor.position = offset + bytes.length
    return bytes.length
  }

  truncate(fd: number, size = 0): void {
    this.#enter('truncate', `${fd} to ${size}`, 'EIO')
    this.#file(fd).truncate(size)
    this.#file(fd).modified = this.machine.loop.now
  }

  touch(fd: number, modified: number): void {
    this.#file(fd).modified = modified
  }

  /** Covers what was written before the call, and nothing that is written while it runs. */
  async sync(fd: number): Promise<void> {
    const { machine } = this
    const descriptor = this.#descriptor(fd)
    const { inode } = descriptor
    if (inode instanceof SimFolder) {
      const covered = inode.startSync()
      await machine.later(() => this.#enter('sync folder', fd, 'EIO'), true)
      return inode.finishSync(covered)
    }
    const flush = inode.startSync()
    return machine.later(() => {
      if (machine.enter('fsync', fd)) {
        inode.failSync(flush)
        machine.hadFailedSync = true
      }
      if (descriptor.failures === inode.failures) return inode.finishSync(flush)
      descriptor.failures = inode.failures
      throw systemError('EIO', 'fsync')
    }, true)
  }

  stat(target: string | number): Stats {
    this.#enter('stat', target, 'EIO')
    const inode = typeof target === 'string' ? this.#find(target) : this.#descriptor(target).inode
    const file = inode instanceof SimFile ? inode : undefined
    return {
      // All processes share the modules' memory here. This keeps one from finding what another noted of a file.
      dev: this.machine.pid,
      ino: file?.ino ?? 0,
      size: file?.cache.length ?? 0,
      mtimeMs: file?.modified ?? 0,
      isFile: () => file !== undefined,
      isDirectory: () => file === undefined,
    }
  }

  list(path: string): string[] {
    this.#enter('list', path, 'EMFILE')
    return [...this.#folder(path).names.keys()]
  }

  /** Makes its parents too, and returns the first that it made. */
  mkdir(path: string): string | undefined {
    if (this.machine.find(path)) return undefined
    const first = this.mkdir(dirname(path)) ?? path
    this.#enter('mkdir', path, 'ENOSPC')
    this.#folder(dirname(path)).change([basename(path), new SimFolder()])
    return first
  }

  /** Within one folder. */
  rename(from: string, to: string): void {
    this.#enter('rename', from, 'EIO')
    this.#folder(dirname(from)).change([basename(from)], [basename(to), this.#find(from)])
  }

  /** A missing file is no error. */
  unlink(path: string): void {
    if (!this.machine.find(path)) return
    this.#enter('unlink', path, 'EIO')
    this.#folder(dirname(path)).change([basename(path)])
  }

  #enter(call: Call, about: string | number, code: string): void {
    if (this.machine.enter(call, about)) throw systemError(code, call)
  }

  #find(path: string): Inode {
    const inode = this.machine.find(path)
    if (!inode) throw systemError('ENOENT', path)
    return inode
  }

  #folder(path: string): SimFolder {
    return this.#find(path) as SimFolder
  }

  #descriptor(fd: number): Descriptor {
    const descriptor = this.machine.descriptors.get(fd)
    if (!descriptor) throw new Error(`Descriptor ${fd} is used after its close`)
    return descriptor
  }

  #file(fd: number): SimFile {
    return this.#descriptor(fd).inode as SimFile
  }
}
