export { copyJournals, type CopyOptions } from './copy-journals.ts'
export type { CopyResult } from './copy-one.ts'
