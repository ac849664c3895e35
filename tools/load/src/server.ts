import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { getRequestListener } from '@hono/node-server'
import { deferred } from '@inkfirst/core/internal'
import { createHost } from '@inkfirst/host'
import { createHandler } from '@inkfirst/http'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { counter, program } from './agents.ts'
import { resources } from './resources.ts'

// The host under load, in a process of its own, so that what it holds is not mixed with what its clients do.

const IDLE_MS = 1000

let gate = deferred()
gate.resolve()
const errors: string[] = []
const host = createHost({
  store: jsonlStore(process.argv[2]!),
  agents: { counter: counter(() => gate.promise), program },
  idleMs: IDLE_MS,
  onError: (error) => errors.push(String(error)),
})
const token = randomUUID()
const listener = getRequestListener(createHandler(host, { token }))
const server = createServer((request, response) => void listener(request, response))
await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening')
const delay = monitorEventLoopDelay()
delay.enable()

const commands = {
  address: () => ({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api`, token }),
  /** Holds each reply after its first number, so that all can be open at once. */
  hold: () => void (gate = deferred()),
  go() {
    delay.reset()
    gate.resolve()
  },
  resources,
  health: () => ({ errors, loopDelayP99Ms: Math.round(delay.percentile(99) / 1e6) }),
}
export type Commands = typeof commands

process.on(
  'message',
  (name: keyof Commands) => void Promise.resolve(commands[name]()).then((result) => process.send!({ result })),
)
process.on('disconnect', () => void host.close().finally(() => server.close().closeAllConnections()))
process.send!({})
