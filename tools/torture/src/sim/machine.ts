import { type Call, type Fault, faultInRecovery } from './faults.ts'
import { SimFile } from './file.ts'
import { type Inode, SimFolder } from './folder.ts'
import { Loop } from './loop.ts'
import type { Random } from './random.ts'

export interface Descriptor {
  inode: Inode
  position: number
  appends: boolean
  canWrite: boolean
  isLocked: boolean
  /** The file's failed fsyncs that it needn't be told of. */
  failures: number
}

export function systemError(code: string, call: string): Error {
  return Object.assign(new Error(`${code}: ${call}`), { code })
}

let lastPid = 0

/** A disk, and the one process at a time that runs on it. */
export class Machine {
  readonly loop = new Loop()
  readonly root = new SimFolder()
  readonly descriptors = new Map<number, Descriptor>()
  /** The faults to come, in order. */
  faults: Fault[] = []
  /** Those that came, such as "kill at rename". */
  readonly struck: string[] = []
  /** Set from the process's death until the next boot. */
  death?: 'power cut' | 'kill'
  /** Whether a call of this process was failed on purpose. */
  hadError = false
  /** Whether an fsync has failed since the power came on. */
  hadFailedSync = false
  /** Different for each process, in any run. */
  pid = ++lastPid
  readonly #files: SimFile[] = []
  readonly #blockSize: number
  readonly #syncMs: number

  constructor(
    readonly random: Random,
    readonly trace?: (line: string) => void,
  ) {
    this.#blockSize = random.pick([64, 512, 4096])
    this.#syncMs = random.pick([1, 5, 40])
  }

  newFile(): SimFile {
    this.#files.push(new SimFile(this.#files.length + 1, this.#blockSize, this.random))
    return this.#files.at(-1)!
  }

  find(path: string): Inode | undefined {
    let inode: Inode | undefined = this.root
    for (const name of path.split('/')) if (name) inode = inode instanceof SimFolder ? inode.names.get(name) : undefined
    return inode
  }

  /** Every system call starts here. Says whether it is to fail, and throws if the process doesn't live to make it. */
  enter(call: Call, about: string | number): boolean {
    if (this.death) throw systemError('ESRCH', call)
    const [fault] = this.faults
    const isHit = fault !== undefined && fault.calls.includes(call) && fault.skip-- <= 0
    this.trace?.(`${call} ${about}${isHit ? `   <<< ${fault.kind}` : ''}`)
    if (!isHit) return false
    if (--fault.times === 0) this.faults.shift()
    if (fault.times === 0 && this.random.chance(0.4)) this.faults.unshift(faultInRecovery(this.random))
    if (fault.kind === 'error') this.hadError = true
    else this.die(fault.kind, call)
    if (this.death) throw systemError('ESRCH', call)
    this.struck.push(`error at ${call}`)
    return true
  }

  /** Runs a call on the thread pool, so that calls overtake each other. */
  later<T>(work: () => T, isSync = false): Promise<T> {
    return new Promise((resolve, reject) => {
      this.loop.after(this.random.next() * (isSync ? this.#syncMs : 0.2), () => {
        try {
          resolve(work())
        } catch (error) {
          if (!this.death) reject(error)
        }
      })
    })
  }

  die(death: 'power cut' | 'kill', at?: string): void {
    // Only the process that saw an fsync fail can know of its pages: see the limits in docs/durability.md.
    const isOwing = this.#files.some((file) => file.dropped.size > 0)
    this.death = isOwing ? 'power cut' : death
    if (at) this.struck.push(`${this.death} at ${at}`)
  }

  boot(): void {
    if (this.death === 'power cut') {
      this.root.cutPower(this.random)
      for (const file of this.#files) file.dropped.clear()
      this.hadFailedSync = false
    }
    this.trace?.(`boot after a ${this.death}`)
    this.loop.clear()
    this.descriptors.clear()
    this.death = undefined
    this.hadError = false
    this.pid = ++lastPid
  }
}
