export { type SqliteMirror, sqliteMirror, type SqliteMirrorOptions } from './mirror.ts'
export type { ChatQuery, ListedChat, UsageQuery } from '@inkfirst/core/mirror-kit'
