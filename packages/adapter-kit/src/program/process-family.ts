import { setTimeout as sleep } from 'node:timers/promises'
import { listProcesses, type ProcessInfo, withVariable } from './process-table.ts'

export const MARK = 'INKFIRST_RUN'
const MOST_ROUNDS = 50

/**
 * A program and all that it started. Commands leave their parent's process group and can outlive it, so they are
 * found by a mark that they inherit in their environment, and through their parents.
 */
export class ProcessFamily {
  readonly #known = new Map<number, number>()

  /** No member is older than `since`, so no older process is looked into. */
  constructor(
    private readonly mark: string,
    private readonly since: number,
  ) {}

  /** Finds the members, and remembers them for when their parents are gone. */
  async find(): Promise<ProcessInfo[]> {
    const recent = (await listProcesses()).filter(({ pid, started }) => started >= this.since && pid !== process.pid)
    const isKnown = ({ pid, started }: ProcessInfo): boolean => this.#known.get(pid) === started
    const strangers = recent.filter((info) => !isKnown(info)).map(({ pid }) => pid)
    const marked = await withVariable(strangers, `${MARK}=${this.mark}`)
    const members = new Map(
      recent.filter((info) => isKnown(info) || marked.has(info.pid)).map((info) => [info.pid, info]),
    )
    for (const { pid, started } of members.values()) {
      this.#known.set(pid, started)
      for (const info of recent) if (info.parent === pid || info.leader === pid) members.set(info.pid, info)
    }
    return [...members.values()]
  }

  async kill(): Promise<void> {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const signalled = (await this.find()).filter(({ pid }) => sendKill(pid))
      if (signalled.length === 0) return
      await sleep(5)
    }
  }
}

function sendKill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL')
  } catch {
    return false // It has ended, or belongs to another user.
  }
}
