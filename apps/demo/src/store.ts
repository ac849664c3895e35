import { join } from 'node:path'
import type { Store } from '@inkfirst/core'
import { jsonlStore } from '@inkfirst/jsonl-store'

export function demoStore(data: string): Store {
  return jsonlStore(join(data, 'chats'))
}
