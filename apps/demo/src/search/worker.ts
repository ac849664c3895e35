import { constants, getPriority, setPriority } from 'node:os'
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { expose, wrap } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import type { LocalChroma } from '../chroma/index.ts'
import { warn } from '../terminal.ts'
import type { SearchOptions } from './choice.ts'
import { Search } from './search.ts'

export interface WorkerData {
  options: SearchOptions
  /** Leads to the main thread's `LocalChroma`. */
  chromaPort: MessagePort
}

const SEMANTIC_MS = 2000

// Chats go first. Only on Linux is a priority the thread's own.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))

const { options, chromaPort } = workerData as WorkerData
const server = wrap<LocalChroma>(nodeEndpoint(chromaPort))
expose(new Search(options, warn, SEMANTIC_MS, server), nodeEndpoint(parentPort!))
