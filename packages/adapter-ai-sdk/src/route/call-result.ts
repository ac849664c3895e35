import { foldSnapshot, InkfirstError, type Item, type Snapshot } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'
import { callIdOf } from '../parts.ts'
import type { CallResult } from '../protocol.ts'
import { unless } from '../unless.ts'

/**
 * Gives a browser tool's call its result. The agent asks for that only once the step's other tools are done, so a quick
 * page waits here. A call that has a result already, as from another tab, keeps it.
 */
export async function giveResult(host: ScopedHost, id: string, result: CallResult, signal: AbortSignal): Promise<void> {
  const { toolCallId, item: place, output, errorText } = result
  const isCall = (item: Item): boolean => callIdOf(item) === toolCallId && (place ?? item.id) === item.id
  let snapshot!: Snapshot
  for await (const update of await host.follow(id, { signal, page: { limit: 1 } })) {
    if (update.type === 'deleted') return
    if (update.type === 'hint') continue
    snapshot = update.type === 'snapshot' ? update.snapshot : foldSnapshot(snapshot, update)
    const { open } = snapshot.state
    const call = open.find(isCall)
    if (!call) return
    const asked = open.find((item) => item.kind === 'prompt' && item.prompt.kind === 'tool' && item.key === call.key)
    if (asked)
      return host.answer(id, asked.id, { decision: 'result', output, errorText }, result).catch(unless('conflict'))
  }
  throw new InkfirstError('unavailable', 'The server is shutting down')
}
