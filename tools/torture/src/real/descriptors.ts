import assert from 'node:assert/strict'
import { readdir } from 'node:fs/promises'
import { errorInfo } from '@inkfirst/core'
import { Client } from './client.ts'
import { HostProcess } from './host-process.ts'
import { run, until } from './system.ts'

const MOST_SPARE = 6

/** Leaves a host no descriptor to spare, then one, then two, so that each step of a call runs out in turn. */
export function noDescriptors(folder: string): Promise<string> {
  return HostProcess.with(folder, async (host) => {
    const limit = (count: number): Promise<void> => run('prlimit', `--pid=${host.pid}`, `--nofile=${count}:`)
    const streaming = await Client.create(host)
    await streaming.startStream({ deltas: 1_000_000, ms: 5, toolEvery: 10 })
    let refused = 0
    const refusable = (call: Promise<unknown>): Promise<unknown> =>
      call.catch((error: unknown) => {
        // Node also drops a connection that it has no descriptor for.
        assert.match(errorInfo(error).message, /EMFILE|fetch failed/)
        if (errorInfo(error).message.includes('EMFILE')) refused++
      })

    for (let spare = 0; spare <= MOST_SPARE; spare++) {
      const [closed, made, fork] = [`closed-${spare}`, `made-${spare}`, `fork-${spare}`]
      const message = { id: closed, text: JSON.stringify({ id: closed, deltas: 2, ms: 0 }) }
      const calls = [
        () => host.call('POST', `/chats/${closed}/messages`, message),
        () => host.call('POST', '/chats', { id: made, agent: 'counter' }),
        () => host.call('POST', `/chats/${streaming.id}/fork`, { id: fork }),
        () => host.call('GET', `/chats/${streaming.id}`),
        () => host.call('GET', '/chats'),
      ]
      await host.call('POST', '/chats', { id: closed, agent: 'counter' })
      await limit(await limitThatLeaves(spare, host))
      for (const call of calls) await refusable(call())
      const { length } = streaming.seen
      await until('the open chat streams on', () => streaming.seen.length > length + 20)

      await limit(1024)
      for (const call of calls)
        await call().catch((error: unknown) => assert.equal(errorInfo(error).code, 'already_exists'))
      for (const id of [closed, made, fork]) {
        await until(
          `${id} is idle`,
          async () => (await host.call<{ status: string }>('GET', `/chats/${id}`)).status === 'idle',
        )
        await host.call('DELETE', `/chats/${id}`)
      }
      assert(host.reported('ran').filter((id) => id === closed).length <= 1, 'A message ran twice')
    }

    assert(refused > 0, 'The host never ran out')
    await streaming.checkGoesOn()
    assert.deepEqual(streaming.checkFile(folder), [])
    assert.deepEqual(await readdir(folder), [`${streaming.id}.jsonl`], 'Something was left behind')
    return `${refused} calls were refused with the cause, and worked when tried again. An open chat streamed throughout.`
  })
}

/** The limit is on a descriptor's number, and the lowest free one is used first. */
async function limitThatLeaves(spare: number, { pid }: HostProcess): Promise<number> {
  const used = new Set((await readdir(`/proc/${pid}/fd`)).map(Number))
  let limit = 0
  while (used.has(limit) || spare-- > 0) limit++
  return limit
}
