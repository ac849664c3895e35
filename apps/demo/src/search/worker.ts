import { constants, getPriority, setPriority } from 'node:os'
import { parentPort, workerData } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { warn } from '../terminal.ts'
import type { SearchOptions } from './choice.ts'
import { Search } from './search.ts'

const SEMANTIC_MS = 2000

// Chats go first. Only on Linux is a priority the thread's own.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))

expose(new Search(workerData as SearchOptions, warn, SEMANTIC_MS), nodeEndpoint(parentPort!))
