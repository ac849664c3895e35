import fs from 'node:fs'
import { attempt } from '../errors.ts'
import { takeLock } from '../lock.ts'
import { nativeLock } from '../native-lock.ts'

/** Tells a file from another that has taken its name. Undefined if there is none. */
export function identityOf(file: string | number): string | undefined {
  const exact = { bigint: true } as const
  return attempt(() => String((typeof file === 'number' ? fs.fstatSync(file, exact) : fs.statSync(file, exact)).ino))
}

/** Runs `look` while nobody can take the file's lock. It is told whether somebody has it already. */
export function whileProbing<T>(path: string, look: (isHeld: boolean) => T): T {
  let fd: number
  try {
    fd = fs.openSync(path, 'r')
  } catch (error) {
    // A file that can't be opened, as when no descriptor is left, is no proof that its holder died.
    return look(!['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? ''))
  }
  try {
    // Nor can a process that has no lock to try tell that.
    return look(!attempt(nativeLock) || attempt(() => takeLock(fd, { shared: true })) === false)
  } finally {
    fs.closeSync(fd)
  }
}

export function isHeld(path: string): boolean {
  return whileProbing(path, (held) => held)
}

/** An empty file whose OS lock this process has, until it releases it or dies. */
export class HeldFile {
  private constructor(
    private readonly path: string,
    private readonly fd: number,
  ) {}

  /** Undefined, with `fd` closed, if another has the lock, if only for the instant of a probe. */
  static take(path: string, fd: number): HeldFile | undefined {
    const file = new HeldFile(path, fd)
    let isTaken = false
    try {
      isTaken = takeLock(file.fd) && file.isInPlace
      return isTaken ? file : undefined
    } finally {
      if (!isTaken) fs.closeSync(file.fd)
    }
  }

  /** False once the file has been deleted or replaced, after which the lock keeps nobody out. */
  get isInPlace(): boolean {
    return identityOf(this.path) === identityOf(this.fd)
  }

  release(): void {
    if (this.isInPlace) attempt(() => fs.unlinkSync(this.path))
    attempt(() => fs.closeSync(this.fd))
  }
}
