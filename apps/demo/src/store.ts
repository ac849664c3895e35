import { join } from 'node:path'
import type { Store } from '@inkfirst/core'
import { jsonlStore } from '@inkfirst/jsonl-store'

/** Where the chats are kept. */
export interface StoreOptions {
  data: string
  /** The URL of a database, which then has the chats in place of `data`. */
  postgres?: string
  leaseMs?: number
}

export interface DemoStore extends Store {
  close(): Promise<void>
}

export function chatsFolder(data: string): string {
  return join(data, 'chats')
}

export async function demoStore({ data, postgres, leaseMs }: StoreOptions): Promise<DemoStore> {
  if (postgres !== undefined)
    return (await import('@inkfirst/postgres-store')).postgresStore({ url: postgres, leaseMs })
  return { ...jsonlStore(chatsFolder(data)), close: async () => {} }
}

export async function withStore(options: StoreOptions, work: (store: Store) => Promise<unknown>): Promise<void> {
  const store = await demoStore(options)
  await work(store).finally(() => store.close())
}

/** Throws if there is a database and it doesn't answer, so that a command stops before it has begun. */
export async function checkDatabase(options: StoreOptions): Promise<void> {
  if (options.postgres !== undefined) await withStore(options, async (store) => store.changes?.())
}
