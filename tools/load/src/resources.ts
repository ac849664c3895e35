import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

export interface Resources {
  /** What JavaScript holds after a collection, buffers included. */
  heapMiB: number
  residentMiB: number
  descriptors: number
  /** The agents' programs and all that they started. */
  processes: number
}

const inMiB = (bytes: number): number => Math.round((bytes / 2 ** 20) * 10) / 10

/** It reads /proc, so it needs Linux. */
export async function resources(): Promise<Resources> {
  // Finalizers run between two collections, and free more.
  globalThis.gc!()
  await sleep(20)
  globalThis.gc!()
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage()
  return {
    heapMiB: inMiB(heapUsed + arrayBuffers),
    residentMiB: inMiB(rss),
    descriptors: readdirSync('/proc/self/fd').length,
    processes: readdirSync('/proc').filter(isOurs).length,
  }
}

/** Set in the environment of each program, so that one which has lost its parent is still counted. */
export const OWNER = { INKFIRST_LOAD: `${process.pid}.` }

function isOurs(pid: string): boolean {
  try {
    return Number(pid) > 0 && readFileSync(`/proc/${pid}/environ`).includes(`INKFIRST_LOAD=${OWNER.INKFIRST_LOAD}`)
  } catch {
    return false // It has ended, or is another user's.
  }
}
