import { setTimeout as sleep } from 'node:timers/promises'
import { allOf } from '../real/system.ts'
import type { Random } from '../sim/random.ts'
import { type Cluster, HOSTS, LEASE_MS, type Slot } from './cluster.ts'

interface Kind {
  /** How often it comes, against the others. */
  weight: number
  /** Faults with different targets overlap, so a host can be killed while its link is stalled. */
  target: 'host' | 'link' | 'database'
  /** `size` is from 0 to 1. It resolves once the fault is over, with false if it did not happen. */
  strike: (cluster: Cluster, slot: Slot, size: number) => Promise<boolean | void>
}

export const KINDS = {
  kill: {
    weight: 22,
    target: 'host',
    strike: (cluster, slot) => slot.host.kill().then(() => cluster.replace(slot)),
  },
  freeze: {
    weight: 10,
    target: 'host',
    async strike(_cluster, { host }, size) {
      host.signal('SIGSTOP')
      await sleep(LEASE_MS * (1.2 + size))
      host.signal('SIGCONT')
    },
  },
  drain: {
    weight: 14,
    target: 'host',
    async strike(cluster, slot, size) {
      await Promise.all([slot.host.drain(Math.floor(300 * size ** 2)), cluster.replace(slot)])
    },
  },
  'cut link': { weight: 12, target: 'link', strike: (_cluster, slot, size) => breakLink(slot, 'cut', size) },
  'stalled link': { weight: 12, target: 'link', strike: (_cluster, slot, size) => breakLink(slot, 'stall', size) },
  'lost commit reply': { weight: 12, target: 'link', strike: (_cluster, slot) => loseReply(slot, /"seq"/) },
  // The host never learns that it wrote the line, so the next owner must find that out.
  'lost commit reply and link': {
    weight: 10,
    target: 'link',
    async strike(_cluster, slot, size) {
      const line = size < 0.6 ? /"receipt"/ : /"(user|answer|prompt|stop|handover|continue|tool_use)"/
      return (await loseReply(slot, line)) && breakLink(slot, 'cut', 0.6)
    },
  },
  'database crash': { weight: 3, target: 'database', strike: ({ database }) => database!.crash() },
  failover: {
    weight: 2,
    target: 'database',
    strike: ({ database, slots }) =>
      database!.failOver(() => slots.forEach(({ link }) => link!.retarget(database!.url))),
  },
} satisfies Record<string, Kind>
export type FaultKind = keyof typeof KINDS

/** From a tenth of the lease, which is a pause, to twice the lease. */
async function breakLink({ link }: Slot, how: 'cut' | 'stall', size: number): Promise<void> {
  link![how]()
  await sleep(LEASE_MS * (0.1 + 1.9 * size ** 1.5))
  link!.heal()
}

/** False if the host commits no such line soon. */
function loseReply({ link }: Slot, line: RegExp): Promise<boolean> {
  return Promise.race([link!.loseNextCommitReply(line).then(() => true), sleep(LEASE_MS, false)])
}

export interface PlannedFault {
  kind: FaultKind
  slot: number
  size: number
  /** The time since the fault before it began. */
  afterMs: number
}

export interface Fault {
  kind: FaultKind
  slot: number
  /** The host that was in the slot as it began. */
  host: string
  from: number
  to: number
}

const MEAN_GAP_MS = 400

/** Some faults of these kinds, with at least one of each of the `required`. */
export function planFaults(random: Random, count: number, kinds: FaultKind[], required: FaultKind[]): PlannedFault[] {
  const weights = Object.fromEntries(kinds.map((kind) => [kind, KINDS[kind].weight])) as Record<FaultKind, number>
  const chosen = Array.from({ length: Math.max(0, count - required.length) }, () => random.weighted(weights))
  for (const kind of required) chosen.splice(random.below(chosen.length + 1), 0, kind)
  return chosen.map((kind) => ({
    kind,
    slot: random.below(HOSTS),
    size: random.next(),
    afterMs: random.below(2 * MEAN_GAP_MS),
  }))
}

/** Starts each fault on time, or once its target's last one is over. It adds those that happened to `faults`. */
export async function strike(
  cluster: Cluster,
  plan: PlannedFault[],
  faults: Fault[],
  onLast: () => void,
): Promise<void> {
  const busy = new Map<string, Promise<void>>()
  for (const { kind, slot, size, afterMs } of plan) {
    await sleep(afterMs)
    const { target, strike } = KINDS[kind] as Kind
    const key = target === 'database' ? target : `${target} ${slot}`
    const happen = async (): Promise<void> => {
      const [from, { host }] = [Date.now(), cluster.slots[slot]!]
      if ((await strike(cluster, cluster.slots[slot]!, size)) !== false)
        faults.push({ kind, slot, host: host.name, from, to: Date.now() })
    }
    const over = (busy.get(key) ?? Promise.resolve()).then(happen)
    over.catch(() => {}) // It is thrown below.
    busy.set(key, over)
  }
  onLast()
  await allOf([...busy.values()])
}
