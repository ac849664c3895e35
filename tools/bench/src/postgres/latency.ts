import { quantile } from '../measure.ts'
import type { Consumer, Producer } from './latency-roles.ts'
import { withPostgres } from './servers.ts'
import { SIZES } from './sizes.ts'
import { type Start, withWorkers } from './workers.ts'

export function benchLatency(): Promise<void> {
  return withPostgres(({ url }) => withWorkers((start) => measure(url, start)))
}

async function measure(url: string, start: Start): Promise<void> {
  const [writer, listener] = [await start('bareWriter', url), await start('bareListener', url)]
  const [owner, other] = [await start('owningHost', url), await start('otherHost', url)]
  const count = SIZES.latencySamples
  const deltas = (producer: Producer, consumer: Consumer): Promise<number[]> =>
    producer.produce(count).then(() => consumer.delays(count))
  const stops = async (): Promise<number[]> => {
    const delays: number[] = []
    while (delays.length < count) {
      await owner.call.startTurn()
      const calledAt = await other.call.stop()
      delays.push((await owner.call.interruptedAt()) - calledAt)
    }
    return delays
  }
  const rows = Object.entries({
    'A bare commit and NOTIFY': () => deltas(writer.call, listener.call),
    'A delta to a follower on another host': () => deltas(owner.call, other.call),
    "A Stop from another host to the agent's interrupt": stops,
  }).map(([name, run]) => ({ name, run, ms: [] as number[] }))

  for (const { run } of rows) await run() // A warm-up.
  for (let round = 0; round < SIZES.rounds; round++) for (const { run, ms } of rows) ms.push(...(await run()))

  console.log(`\nFrom one process to another, ${rows[0]!.ms.length} times each`)
  for (const { name, ms } of rows) {
    const figures = [0.5, 0.99].map((share) => {
      const ratio = quantile(ms, share) / quantile(rows[0]!.ms, share)
      return `p${100 * share} ${quantile(ms, share).toFixed(2).padStart(6)} ms ${ratio.toFixed(2).padStart(6)}×`
    })
    console.log(`  ${name.padEnd(50)} ${figures.join('   ')}`)
  }
}
