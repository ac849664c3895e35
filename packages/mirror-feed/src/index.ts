export { type Drift, type DriftOptions, findDrift } from './drift.ts'
export { createFeed, type FeedOptions, type MirrorFeed } from './feed.ts'
export type { Lag } from './follower.ts'
export { createSearch, type Found, type MergedSearch, type SearchOptions } from './search.ts'
