export type { ChatQuery, ListedChat, UsageQuery } from '@inkfirst/core/mirror-kit'
export { type PostgresMirror, postgresMirror, type PostgresMirrorOptions } from './mirror.ts'
