import { setTimeout as sleep } from 'node:timers/promises'
import type { LogReader } from '@inkfirst/core'

const STILL_MS = 30
const MOST_WAITS = 100

/** Waits while a log grows. A backup that is still being copied into place looks torn, and a repair would spoil it. */
export async function untilStill(reader: LogReader): Promise<void> {
  const end = async (): Promise<string | undefined> => (await reader.last().catch(() => undefined))?.cursor
  for (let [before, waits] = [await end(), 0]; waits < MOST_WAITS; waits++) {
    await sleep(STILL_MS)
    const now = await end()
    if (now === before) return
    before = now
  }
}
