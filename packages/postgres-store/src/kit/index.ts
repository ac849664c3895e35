export { Database, type Query, type QueryOptions } from './database.ts'
export type { PostgresOptions } from './options.ts'
