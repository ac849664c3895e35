import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'

const PATIENCE_MS = 30_000

/** Runs a program, and throws what it said if it fails or is missing. */
export async function run(program: string, ...args: (string | number)[]): Promise<void> {
  await promisify(execFile)(program, args.map(String))
}

export async function until(what: string, test: () => unknown): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await test()); await sleep(2))
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}`)
}

/** Does some work while a file system is mounted. */
export async function mounted<T>(args: string[], folder: string, work: () => Promise<T>): Promise<T> {
  await run('mount', ...args, folder)
  return work().finally(() => run('umount', folder))
}

/** Like `Promise.all`, but nothing is still running when it throws. */
export async function allOf(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work)
  await Promise.all(work)
}
