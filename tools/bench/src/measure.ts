import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Does its work in an empty folder, and returns the milliseconds that count. */
export type Contender = (folder: string) => Promise<number>

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function scratch(): { folder: string; remove: () => void } {
  const folder = mkdtempSync(join(process.env.BENCH_DIR ?? tmpdir(), 'inkfirst-bench-'))
  return { folder, remove: () => rmSync(folder, { recursive: true }) }
}

/** Gives the work a folder, and removes it afterwards. */
export function inScratch(work: (folder: string) => Promise<void>): () => Promise<void> {
  return () => {
    const { folder, remove } = scratch()
    return work(folder).finally(remove)
  }
}

/** Runs the contenders in turn, round after round, and prints each beside the first. */
export async function compare(
  title: string,
  contenders: Record<string, Contender>,
  { rounds = 41, warmUps = 10, seldom = [] as string[] } = {},
): Promise<void> {
  const times = Object.entries(contenders).map(([name, run]) => ({ name, run, ms: [] as number[] }))
  for (let round = -warmUps; round < rounds; round++) {
    for (const { name, run, ms } of times) {
      // Contenders that take far longer run in only a few of the rounds.
      if (seldom.includes(name) && round !== -1 && round % Math.ceil(rounds / 3) !== 0) continue
      const { folder, remove } = scratch()
      const time = await run(folder).finally(remove)
      if (round >= 0) ms.push(time)
    }
  }
  console.log(`\n${title}`)
  for (const { name, ms } of times) {
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(ms, share).toFixed(2))
    const ratio = (quantile(ms, 0.5) / quantile(times[0]!.ms, 0.5)).toFixed(2)
    console.log(`  ${name.padEnd(44)} ${median!.padStart(8)} ms  ${`(${low} to ${high})`.padEnd(20)} ${ratio}×`)
  }
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]!
}
