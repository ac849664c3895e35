import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from './client.ts'
import { HostProcess } from './host-process.ts'

const KILLS_PER_CHAT = 20

/** SIGKILLs a host that is streaming, with tool calls open and messages on their way. */
export async function kills(folder: string, count = 1000): Promise<string> {
  const total = { entries: 0, sends: 0, inTurn: 0 }
  for (let done = 0; done < count; done += KILLS_PER_CHAT) {
    const client = await HostProcess.with(folder, (host) => Client.create(host))
    for (let kill = done; kill < Math.min(count, done + KILLS_PER_CHAT); kill++) {
      await HostProcess.with(folder, (host) => streamUntilKilled(host, client))
      await client.drained()
      if (client.view!.state.turnOpen) total.inTurn++
      assert.deepEqual(client.checkFile(folder), [], 'A kill took deltas that were shown')
    }
    await HostProcess.with(folder, async (host) => {
      await client.connect(host)
      await client.checkRecovered()
      await client.checkGoesOn()
    })
    total.entries += client.seen.length
    total.sends += client.acknowledged.size
  }
  return `${count} kills, ${total.inTurn} of them in a turn. All ${total.entries} entries that were shown and all ${total.sends} acknowledged messages are there, and none ran twice.`
}

async function streamUntilKilled(host: HostProcess, client: Client): Promise<void> {
  await client.connect(host)
  await client.checkRecovered()
  await client.startStream({ deltas: 10 + Math.floor(Math.random() * 40), ms: 1, toolEvery: 10 })
  await client.sendAgain()
  await client.send({ deltas: 1000, ms: 1, toolEvery: 10 })
  await sleep(Math.random() * 40)
  // This one races the kill.
  const last = client.send({ deltas: 1000, ms: 1 }).catch((error: unknown) => assert(host.isKilled, error as Error))
  await sleep(Math.random() * 8)
  await host.kill()
  await last
}
