export type { PostgresOptions } from './kit/options.ts'
export { type PostgresStore, postgresStore } from './store.ts'
