import { sharedHost } from '@inkfirst/host/next'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { createSearch } from '@inkfirst/mirror-feed'
import { postgresMirror } from '@inkfirst/postgres-mirror'
import { postgresStore } from '@inkfirst/postgres-store'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import { createAssistant } from './assistant'

// Keep `folder` out of `path.join`, or Next.js will copy the chats into each standalone build.
const { DATABASE_URL: url, DATA_DIR: folder = 'data', DRAIN_MS = 8000 } = process.env

/** Every route and page that imports this gets the same host. */
export const { host, feed, mirror } = sharedHost('chats', {
  agents: { assistant: createAssistant({ setTitle }) },
  drainMs: Number(DRAIN_MS),
  open() {
    const store = url ? postgresStore({ url }) : jsonlStore(`${folder}/chats`)
    // Search and usage read a mirror, which is rebuilt from the chats if it is lost.
    const mirror = url ? postgresMirror({ url }) : sqliteMirror(`${folder}/mirror.sqlite`)
    return { store, mirror, feed: createSearch({ store, mirrors: { mirror } }) }
  },
})

function setTitle(id: string, title: string): Promise<void> {
  return host.update(id, { title })
}
