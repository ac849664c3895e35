import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { fillDiskAt, watchFsyncs } from '../disk-faults.ts'
import type { TestStore } from './test-store.ts'

export const journalFile = (home: string, id: string): string => join(home, 'chats', `${id}.jsonl`)

export const files: TestStore = {
  storeAt: (home) => jsonlStore(join(home, 'chats')),
  journalText: (home, id) => readFileSync(journalFile(home, id), 'utf8'),
  overwriteJournal: async (home, id, text) => writeFileSync(journalFile(home, id), text),
  writesLanded: async () => {},
  backdateWrites: async () => {},
  storedIds: async (home) =>
    readdirSync(home, { recursive: true, encoding: 'utf8' })
      .flatMap((path) => /^chats[\\/](.+?)(\.jsonl)?$/.exec(path)?.[1] ?? [])
      .filter((name) => !/^\.members($|.*\.(member|socket|open)$)/.test(name)),
  fillDiskAt,
  holdSyncs() {
    const fsyncs = watchFsyncs()
    fsyncs.hold()
    return fsyncs
  },
}
