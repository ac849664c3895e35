import { files } from './files.ts'
import { postgres } from './postgres.ts'

export const {
  storeAt,
  journalText,
  overwriteJournal,
  writesLanded,
  backdateWrites,
  storedIds,
  holdSyncs,
  fillDiskAt,
} = process.env.INKFIRST_TEST_STORE === 'postgres' ? postgres : files
