import fs from 'node:fs'
import { vi } from 'vitest'

const diskError = (code: string): Error => Object.assign(new Error(`${code}: a fault made by the test`), { code })

export interface Fsyncs {
  /** How many have been started. */
  count: number
  /** How many are being held. */
  readonly held: number
  /** Holds each one from now on, as a slow disk would. */
  hold(): void
  /** Lets the oldest held one finish. */
  finishOne(): Promise<void>
  /** Lets them all finish, and holds no more. */
  release(): void
  failNext(): void
}

/** Stands between the store and the real fsync, until the test ends. */
export function watchFsyncs(): Fsyncs {
  const real = fs.fdatasync
  const waiting: (() => Promise<void>)[] = []
  let [isHolding, mustFail] = [false, false]
  const fsyncs: Fsyncs = {
    count: 0,
    get held() {
      return waiting.length
    },
    hold: () => void (isHolding = true),
    finishOne: async () => waiting.shift()?.(),
    release() {
      isHolding = false
      for (const finish of waiting.splice(0)) void finish()
    },
    failNext: () => void (mustFail = true),
  }
  vi.spyOn(fs, 'fdatasync').mockImplementation((fd, callback) => {
    fsyncs.count++
    const finish = (): Promise<void> => {
      const fault = mustFail ? diskError('EIO') : null
      mustFail = false
      return new Promise((resolve) =>
        real(fd, (error) => {
          callback(fault ?? error)
          setImmediate(resolve)
        }),
      )
    }
    if (isHolding) waiting.push(finish)
    else void finish()
  })
  return fsyncs
}

/** Fills the disk at the first append that matches: half of it is written, and then nothing. Returns how to make room. */
export function fillDiskAt(pattern: RegExp): () => void {
  const real = fs.writeSync
  let fullFd: number | undefined
  const spy = vi.spyOn(fs, 'writeSync').mockImplementation((fd: number, data: unknown, ...rest: unknown[]) => {
    if (fd === fullFd) throw diskError('ENOSPC')
    if (typeof data !== 'string' || !pattern.test(data)) return Reflect.apply(real, fs, [fd, data, ...rest]) as number
    fullFd = fd
    return real(fd, data.slice(0, data.length / 2), rest[0] as number)
  })
  return () => spy.mockRestore()
}
