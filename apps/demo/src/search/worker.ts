import { parentPort, workerData } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { warn } from '../terminal.ts'
import type { SearchOptions } from './choice.ts'
import { Search } from './search.ts'

const SEMANTIC_MS = 2000

expose(new Search(workerData as SearchOptions, warn, SEMANTIC_MS), nodeEndpoint(parentPort!))
