// The host that is tortured: the real store, host and HTTP handler, with an agent that counts.
import { writeSync } from 'node:fs'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { serve } from '@hono/node-server'
import { type AgentEvent, errorInfo, generatorAgent, textContent, type Turn } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { createHandler } from '@inkfirst/http'
import { jsonlStore } from '@inkfirst/jsonl-store'
import type { Script } from './script.ts'

/** Unbuffered, so that a kill loses no word of it. */
const report = (line: string): number => writeSync(1, `${line}\n`)

async function* count({ history, signal }: Turn): AsyncGenerator<AgentEvent> {
  const [block] = history.at(-1)!.content.slice(-1)
  const { id, deltas, ms, toolEvery, thenWaits } = JSON.parse(block?.type === 'text' ? block.text : '') as Script
  report(`ran ${id}`)
  try {
    for (let n = 1; n <= deltas; n++) {
      yield { type: 'delta', text: `${n} ` }
      await sleep(ms, undefined, { signal })
      if (!toolEvery || n % toolEvery) continue
      yield { type: 'tool_call', key: `${id}.${n}`, name: 'wait', input: {} }
      await sleep(ms, undefined, { signal })
      yield { type: 'tool_result', key: `${id}.${n}`, content: textContent('waited') }
    }
    if (thenWaits) await sleep(2 ** 30, undefined, { signal })
  } finally {
    report(`ended ${id}`)
  }
}

const host = createHost({
  store: jsonlStore(process.argv[2]!),
  agents: { counter: generatorAgent('Counter', count) },
  onError: (error) => report(`error ${errorInfo(error).message}`),
})
const handler = createHandler(host, { token: process.env.TOKEN! })
serve({ fetch: (request) => handler(request), hostname: '127.0.0.1', port: 0 }, ({ port }: AddressInfo) =>
  report(`port ${port}`),
)
// It never outlives its parent.
process.stdin.on('end', () => process.exit(1)).resume()
