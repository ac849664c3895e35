import type { Random } from './random.ts'

const CHANGES = ['write', 'truncate', 'fsync', 'sync folder', 'create', 'mkdir', 'rename', 'unlink'] as const
const LOOKS = ['open', 'read', 'stat', 'list', 'lock', 'close'] as const
export type Call = (typeof CHANGES)[number] | (typeof LOOKS)[number]

export interface Fault {
  /** A `kill` ends the process and leaves the page cache. An `error` may also be a short write. */
  kind: 'power cut' | 'kill' | 'error'
  calls: readonly Call[]
  /** How many such calls go by first. */
  skip: number
  /** How many in a row it hits. */
  times: number
}

/** Each with the most of its calls to let by. Reads would draw nearly every fault if all calls were alike. */
const TARGETS: [calls: readonly Call[], most: number][] = [
  [[...CHANGES, ...LOOKS], 400],
  [CHANGES, 60],
  [['write', 'truncate'], 30],
  [['fsync'], 20],
  [['sync folder', 'create', 'mkdir', 'rename', 'unlink'], 14],
]

export function someFault(random: Random): Fault {
  const kind = random.weighted({ 'power cut': 4, kill: 2, error: 4 })
  const [calls, most] = random.pick(TARGETS)
  return { kind, calls, skip: random.below(most), times: kind === 'error' ? random.pick([1, 1, 2, 3, 6]) : 1 }
}

/** One that comes so soon that it hits the recovery from the last. */
export function faultInRecovery(random: Random): Fault {
  return { ...someFault(random), calls: CHANGES, skip: random.below(8) }
}
