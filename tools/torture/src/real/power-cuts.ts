import { mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client, type Seen } from './client.ts'
import { HostProcess } from './host-process.ts'
import { mounted, run } from './system.ts'

const DELTA_MS = 5
const STREAMS = {
  flowing: { deltas: 10_000, ms: DELTA_MS },
  quiet: { deltas: 20, ms: DELTA_MS, thenWaits: true },
  'with tool calls': { deltas: 10_000, ms: DELTA_MS, toolEvery: 10 },
}
type Stream = keyof typeof STREAMS

interface Loss {
  /** How long before the cut the oldest lost delta was shown. 0 if none was lost. */
  ms: number
  /** How long the stream had been quiet. */
  quietMs: number
}

/**
 * Each cut hits three chats at once. A copy of an ext4 image, taken once the host is dead, has only what was synced:
 * the rest is in the page cache of the mount.
 */
export async function powerCuts(scratch: string, count = 100): Promise<string> {
  const [image, copy, mount] = [join(scratch, 'disk.img'), join(scratch, 'copy.img'), join(scratch, 'disk')]
  const folder = join(mount, 'data/chats')
  const onDisk = <T>(work: () => Promise<T>): Promise<T> => mounted(['-o', 'loop,commit=300', image], mount, work)
  await mkdir(mount)
  await run('mkfs.ext4', '-q', '-b', 4096, image, '32M')

  const losses: Record<Stream, Loss[]> = { flowing: [], quiet: [], 'with tool calls': [] }
  for (let cut = 0; cut < count; cut++) {
    const { clients, cutAt } = await onDisk(async () => {
      const streams = await HostProcess.with(folder, streamUntilCut)
      await run('cp', '--sparse=always', image, copy)
      return streams
    })
    await rename(copy, image)
    await onDisk(async () => {
      for (const [stream, client] of clients) {
        await client.drained()
        const last = client.deltas.at(-1)!
        losses[stream].push({ ms: age(client.checkFile(folder)[0], cutAt), quietMs: age(last, cutAt) })
      }
      await HostProcess.with(folder, async (host) => {
        for (const [, client] of clients) {
          await client.connect(host)
          await client.checkRecovered()
          await client.sendAgain()
          await client.checkGoesOn()
          client.checkFile(folder)
        }
      })
    })
  }
  if (!losses.flowing.some(({ ms }) => ms > 0)) throw new Error('No cut took a delta, so these were no power cuts')
  const lines = Object.entries(losses).map(([stream, all]) => `  ${stream}: ${describe(all)}`)
  const longQuiet = losses.quiet.filter(({ quietMs }) => quietMs > 300)
  return [
    `${count} cuts took no structural line. Deltas lost, by how long before the cut the oldest was shown:`,
    ...lines,
    `  quiet for over 300 ms: ${describe(longQuiet)}`,
  ].join('\n')
}

async function streamUntilCut(host: HostProcess): Promise<{ clients: [Stream, Client][]; cutAt: number }> {
  const clients: [Stream, Client][] = []
  for (const [stream, script] of Object.entries(STREAMS)) {
    const client = await Client.create(host)
    await client.startStream(script)
    await client.send({ deltas: 1, ms: 0 })
    clients.push([stream as Stream, client])
  }
  await sleep(100 + Math.random() * 500)
  return { clients, cutAt: performance.now() }
}

function age(seen: Seen | undefined, cutAt: number): number {
  return seen ? Math.max(0, cutAt - seen.at) : 0
}

function describe(losses: Loss[]): string {
  const sorted = losses.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b)
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0
  return `${sorted.filter(Boolean).length} of ${sorted.length} lost any; median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, most ${at(1)} ms`
}
