export type { ChatQuery, ListedChat } from '@inkfirst/core/mirror-kit'
export { type PostgresMirror, postgresMirror, type PostgresMirrorOptions } from './mirror.ts'
