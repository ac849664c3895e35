import { constants, getPriority, setPriority } from 'node:os'
import { parentPort, workerData } from 'node:worker_threads'
import { InkfirstError } from '@inkfirst/core'
import { expose, wrap } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import type { MergedSearch } from '../search.ts'
import type { WorkerData } from './start-worker.ts'

/**
 * Call this in the file that you give to `searchThread`. `open` gets the `data` and the `server` from that call.
 *
 * @example
 * serveSearch(() => createSearch({ store: jsonlStore('chats'), mirrors: { sqlite: sqliteMirror('mirror.sqlite') } }))
 */
export function serveSearch<Given extends { data?: unknown; server?: object }>(
  open: (given: Given) => MergedSearch | Promise<MergedSearch>,
): void {
  if (!parentPort) throw new InkfirstError('invalid_input', 'This file must run in a worker. Pass it to `searchThread`')
  // Indexing must not slow the chats down. Only Linux gives each thread a priority of its own.
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  const { data, serverPort } = workerData as WorkerData
  const endpoint = nodeEndpoint(parentPort)
  const opening = open({ data, server: serverPort && wrap(nodeEndpoint(serverPort)) } as Given)
  // The port keeps the calls that come meanwhile. A rejection ends the thread, as a throw does.
  void Promise.resolve(opening).then((search) => expose(search, endpoint))
}
