import { setImmediate as nextTurn } from 'node:timers/promises'
import { errorInfo } from '@inkfirst/core'
import { audit } from './audit.ts'
import { someFault } from './faults.ts'
import { Kernel } from './kernel.ts'
import { Machine } from './machine.ts'
import type { Product } from './product.ts'
import { Random } from './random.ts'
import { Workload } from './workload.ts'
import { World } from './world.ts'

const MOST_STEPS = 40
/** In made-up time. */
const HANG_MS = 120_000

/** How often each fault struck, and each kind of call was acknowledged. */
export type Tally = Record<string, number>

export async function simulateMany(
  product: Product,
  firstSeed: number,
  count: number,
  tally: Tally = {},
): Promise<Tally> {
  for (let seed = firstSeed; seed < firstSeed + count; seed++)
    for (const name of await simulate(product, seed)) tally[name] = (tally[name] ?? 0) + 1
  return tally
}

/** One run, which its seed decides wholly. Returns what happened in it, or throws the promise that was broken. */
export async function simulate(product: Product, seed: number, trace?: (line: string) => void): Promise<string[]> {
  const machine = new Machine(new Random(seed), trace)
  product.kernel = new Kernel(machine)
  const world = new World(product, machine)
  const workload = new Workload(world)
  const onUnhandled = (error: unknown): void => void (world.failure ??= { error })
  process.on('unhandledRejection', onUnhandled)
  try {
    await live(world, workload)
    await nextTurn() // Node reports unhandled rejections only between turns of its own loop.
    if (world.failure) throw world.failure.error
    return [...machine.struck, ...workload.acknowledged]
  } catch (cause) {
    const faults = machine.struck.join(', ') || 'no fault'
    const replay = `Replay it with: pnpm torture simulation --seed ${seed}`
    throw new Error(`Seed ${seed}, after ${faults}: ${errorInfo(cause).message}\n${replay}`, { cause })
  } finally {
    process.off('unhandledRejection', onUnhandled)
  }
}

async function live(world: World, workload: Workload): Promise<void> {
  const { machine, random } = world
  machine.faults = Array.from({ length: 1 + random.below(3) }, () => someFault(random))
  let steps = 0
  const work = async (): Promise<void> => {
    for (let more = random.below(4); steps < MOST_STEPS && (machine.faults.length > 0 || more-- > 0); steps++) {
      await machine.loop.sleep(random.pick([0, 1, 5, 20, 60]))
      workload.step()
    }
    await machine.loop.sleep(random.below(30))
  }

  world.start()
  await run(world, work())
  while (machine.death || machine.struck.length === 0) {
    if (!machine.death) machine.die('power cut', 'the end')
    reboot(world)
    world.start()
    await run(world, work())
  }

  machine.faults = []
  world.isCalm = true
  machine.trace?.('audit')
  await run(world, audit(world))
  // What recovery and the audit showed must be on disk too.
  machine.die('power cut')
  reboot(world)
}

/** Until the work is done, or the process dies. */
async function run(world: World, work: Promise<void>): Promise<void> {
  let isDone = false
  world.watch(work.then(() => (isDone = true)))
  await world.machine.loop.runUntil(() => isDone || Boolean(world.machine.death ?? world.failure), HANG_MS)
  if (world.failure) throw world.failure.error
}

function reboot({ machine, witnesses }: World): void {
  if (machine.death === 'power cut') for (const witness of witnesses.values()) witness.forgetTimedLines()
  machine.boot()
  for (const witness of witnesses.values()) witness.check()
}
