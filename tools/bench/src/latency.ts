import { setTimeout as sleep } from 'node:timers/promises'
import { withDemo } from './demo.ts'
import { quantile } from './measure.ts'

const GAP_MS = 5
const ROUNDS = 3

/** How late the demo's deltas reach an SSE client, with and without a rebuild in the same server. */
export function deltaLatency(data: string): Promise<void> {
  return withDemo(data, async (api) => {
    const caughtUp = async (): Promise<void> => {
      while (!(await (await api('/mirrors')).text()).includes('"caughtUp":true')) await sleep(250)
    }
    await caughtUp()
    const { id } = (await (await api('/chats', { agent: 'demo' })).json()) as { id: string }
    const events = await api(`/chats/${id}/events`)
    await api(`/chats/${id}/messages`, { id: 'count', text: `/count 1000000 ${GAP_MS}` })

    // The agent's timer is on the thread under test, so whatever holds that up widens the gap before a delta.
    let late: number[] = []
    let last = performance.now()
    const write = (): void => {
      const now = performance.now()
      late.push(Math.max(0, now - last - GAP_MS))
      last = now
    }
    events.body!.pipeTo(new WritableStream({ write })).catch(() => {})

    const samples = { quiet: [] as number[], rebuilding: [] as number[] }
    await sleep(1000)
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now()
      late = samples.rebuilding
      await api('/mirrors/rebuild', {})
      await caughtUp()
      late = samples.quiet
      await sleep(performance.now() - start)
    }
    console.log(`\nHow far past ${GAP_MS} ms the gap before a delta is, at an SSE client`)
    for (const [name, ms] of Object.entries(samples)) {
      const ratio = quantile(ms, 0.99) / quantile(samples.quiet, 0.99)
      console.log(`  ${name.padEnd(12)} p99 ${quantile(ms, 0.99).toFixed(2)} ms of ${ms.length}  ${ratio.toFixed(2)}×`)
    }
  })
}
