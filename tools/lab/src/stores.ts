import { join } from 'node:path'
import type { Store } from '@inkfirst/core'
import { jsonlStore } from '@inkfirst/jsonl-store'

/** A new store on the same data as every other call with this `home`. */
export function storeAt(home: string): Store {
  return jsonlStore(join(home, 'chats'))
}
