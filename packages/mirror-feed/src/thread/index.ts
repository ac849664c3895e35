export { searchThread, type SearchThread, type SearchThreadOptions } from './search-thread.ts'
export { serveSearch } from './serve-search.ts'
export type { WorkerFile } from './start-worker.ts'
