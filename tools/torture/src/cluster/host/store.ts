import type { Store } from '@inkfirst/core'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { postgresStore } from '@inkfirst/postgres-store'

/** The store in a folder, or at a database's URL. */
export function storeAt(place: string): Store & { close?(): Promise<void> } {
  return place.startsWith('postgres:') ? postgresStore({ url: place }) : jsonlStore(place)
}
