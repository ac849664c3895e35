import { inScratch, quantile } from '../measure.ts'
import { loadStreamPeers } from '../peers.ts'
import { cpuMsOf, type Server, startRedis, withPostgres } from './servers.ts'
import { SIZES } from './sizes.ts'
import { SYSTEMS } from './streaming.ts'
import { type Start, withWorkers } from './workers.ts'

interface Sample {
  perSecond: number
  clientMicros: number
  serverMicros: number
}

export async function benchDeltas(): Promise<void> {
  await loadStreamPeers()
  for (const chats of SIZES.chats) {
    await inScratch(async (folder) => {
      const redis = await startRedis(folder)
      const compare = (postgres: Server): Promise<void> =>
        withWorkers((start) => race(chats, { redis, postgres }, start))
      await withPostgres(compare).finally(() => redis.stop())
    })()
  }
}

/** The systems take turns, so that a slow moment of the machine falls on all alike. */
async function race(chats: number, servers: Record<'redis' | 'postgres', Server>, start: Start): Promise<void> {
  const runners: { name: string; run: () => Promise<Sample>; samples: Sample[] }[] = []
  for (const name of Object.keys(SYSTEMS) as (keyof typeof SYSTEMS)[]) {
    const server = name.startsWith('Redis') ? servers.redis : servers.postgres
    const worker = await start('streaming', name, server.url, chats)
    const run = async (): Promise<Sample> => {
      const [clientBefore, serverBefore] = [cpuMsOf(worker.pid), cpuMsOf(server.pid()!)]
      const { deltas, ms } = await worker.call.run(SIZES.windowMs)
      return {
        perSecond: (1000 * deltas) / ms,
        clientMicros: (1000 * (cpuMsOf(worker.pid) - clientBefore)) / deltas,
        serverMicros: (1000 * (cpuMsOf(server.pid()!) - serverBefore)) / deltas,
      }
    }
    await run() // A warm-up.
    runners.push({ name, run, samples: [] })
  }
  for (let round = 0; round < SIZES.rounds; round++) for (const { run, samples } of runners) samples.push(await run())

  console.log(
    `\nAcknowledged deltas a second from ${chats} chats, and the CPU time of each in the client and the server`,
  )
  const figure = (samples: Sample[], key: keyof Sample, share = 0.5): number =>
    quantile(
      samples.map((sample) => sample[key]),
      share,
    )
  for (const { name, samples } of runners) {
    const [low, median, high] = [0, 0.5, 0.99].map((share) => figure(samples, 'perSecond', share).toFixed(0))
    const ratio = (Number(median) / figure(runners[0]!.samples, 'perSecond')).toFixed(3)
    const cpu = `${figure(samples, 'clientMicros').toFixed(1)} + ${figure(samples, 'serverMicros').toFixed(1)} µs`
    console.log(`  ${name.padEnd(32)} ${median!.padStart(8)}  ${`(${low} to ${high})`.padEnd(20)} ${ratio}×  ${cpu}`)
  }
}
