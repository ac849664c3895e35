import type { Store } from '@inkfirst/core'

/** What a test needs in order to run on either store. A `home` stands for one set of chats. */
export interface TestStore {
  /** A new store on the same data as every other call with this `home`. */
  storeAt: (home: string) => Store
  /** A journal as it is stored now, read without the store. */
  journalText: (home: string, id: string) => string
  /** Puts other text in the place of a closed journal's, as a crash or a bad sector would. */
  overwriteJournal: (home: string, id: string, text: string) => Promise<void>
  /** Resolves once `journalText` has every line that was appended so far. */
  writesLanded: () => Promise<void>
  /** A watch on PostgreSQL may also report writes from just before it began. After this, it reports none of those so far. */
  backdateWrites: (home: string) => Promise<void>
  /** The id of each journal, and the name of anything else that a chat has left in the store, such as a draft. */
  storedIds: (home: string) => Promise<string[]>
  /** Makes the first append that matches fail, and each later one to that log. Returns how to make room. */
  fillDiskAt: (pattern: RegExp) => () => void
  /** Holds each fsync or commit from now on, as a slow disk would. */
  holdSyncs: () => { readonly held: number; release(): void }
}
