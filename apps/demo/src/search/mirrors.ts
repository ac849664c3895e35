import { createHash } from 'node:crypto'
import { hostname } from 'node:os'
import { join, resolve } from 'node:path'
import { chromaMirror, localEmbedder } from '@inkfirst/chroma-mirror'
import type { LocalChroma } from '@inkfirst/chroma-mirror/server'
import type { Mirror, Searchable } from '@inkfirst/core'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import { MODEL_CACHE } from '../cache.ts'
import type { SearchOptions } from './choice.ts'

/** Off the server's main thread, a short wait for another process's commit is better than a retry. */
const BUSY_MS = 250

/** `server` is used only if the options name no other. */
export function demoMirrors(
  { data, semantic = true, chromaUrl }: SearchOptions,
  server: LocalChroma,
): Record<string, Mirror & Searchable> {
  const sqlite = sqliteMirror(join(data, 'mirror.sqlite'), { busyMs: BUSY_MS })
  if (!semantic) return { sqlite }
  const chroma = chromaMirror({
    ...(chromaUrl ? { url: chromaUrl, collection: collectionOf(data) } : { server }),
    embeddingFunction: localEmbedder({ cacheDir: MODEL_CACHE }),
  })
  return { sqlite, chroma }
}

/** Data folders that shared a collection would each purge the other's chats. */
export function collectionOf(data: string): string {
  return `inkfirst-${createHash('sha256')
    .update(`${hostname()} ${resolve(data)}`)
    .digest('hex')
    .slice(0, 16)}`
}
